"""A tea shop on FastA2A: `python fasta2a_agent.py HOST PORT`, with the Python of conformance/.peers/fasta2a.

"tea" brings a question, "wait" works until it is cancelled, "throw" fails, and "say" is answered in the history
alone. Anything else is answered with an artifact. FastA2A does not stream, and makes a new task of every message.
"""

import sys
import uuid
from contextlib import asynccontextmanager

import uvicorn
from fasta2a import FastA2A, Worker
from fasta2a.broker import InMemoryBroker
from fasta2a.storage import InMemoryStorage


def parts_of(text):
    return [{"kind": "text", "text": text}]


def message_of(text):
    return {"kind": "message", "role": "agent", "message_id": str(uuid.uuid4()), "parts": parts_of(text)}


class Shop(Worker):
    async def run_task(self, params):
        task, text = params["id"], params["message"]["parts"][0]["text"]
        await self.storage.update_task(task, state="working")
        if text == "throw":
            raise RuntimeError("Out of tea")
        if text == "tea":
            await self.storage.update_task(task, state="input-required", new_messages=[message_of("Which size?")])
        elif text == "say":
            await self.storage.update_task(task, state="completed", new_messages=[message_of("Booked.")])
        elif text != "wait":
            bill = {"artifact_id": "bill", "parts": parts_of("Booked.")}
            await self.storage.update_task(task, state="completed", new_artifacts=[bill])

    async def cancel_task(self, params):
        await self.storage.update_task(params["id"], state="canceled")

    def build_message_history(self, history):
        return history

    def build_artifacts(self, result):
        return []


host, port = sys.argv[1], int(sys.argv[2])
storage, broker = InMemoryStorage(), InMemoryBroker()


@asynccontextmanager
async def lifespan(app):
    async with app.task_manager, Shop(broker=broker, storage=storage).run():
        yield


skill = {"id": "tea", "name": "Order tea", "description": "Books a pot of tea", "tags": ["tea"]}
app = FastA2A(
    storage=storage,
    broker=broker,
    name="Tea",
    url=f"http://{host}:{port}/",
    skills=[{**skill, "input_modes": ["text/plain"], "output_modes": ["text/plain"]}],
    lifespan=lifespan,
)
uvicorn.run(app, host=host, port=port, log_level="warning")
