// One run of an agent: an honest A2A server that numbers its tasks from 1, and asks a question after each message.
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { generateKey, type Jwk, signCard } from "@earshot/agent-card";
import { KEYS, type Plan } from "./scenario.ts";
import type { End } from "./wires.ts";

export const keyPairs: readonly Jwk[] = KEYS.map((index) => generateKey({ keyId: `key ${index}` }));
export const [BACKEND, SERVICE] = ["backend.local", "agents.example"];

interface Call {
  readonly id: number;
  readonly method: string;
  readonly params: {
    readonly id?: string;
    readonly contextId?: string;
    readonly message?: {
      readonly taskId?: string;
      readonly contextId?: string;
      readonly parts: readonly { text: string }[];
    };
  };
}

/** `text` is that of a message. */
export type Hear = (process: AgentProcess, method: string, text: string | undefined) => void;

export class AgentProcess {
  plan: Plan;
  readonly startedAt: number;
  /** Every key that it has signed with. A card has no expiry. */
  readonly everSigned = new Set<number>();
  isAlive = true;
  isCutOff = false;
  losesReply = false;
  readonly #run: number;
  readonly #hear: Hear;
  readonly #ends = new Set<End>();
  readonly #contexts = new Map<string, string>();
  readonly #server: Server = createServer(
    (request, response) => void this.#answer(request, response).catch(() => {}),
  );
  #replies = 0;

  constructor(plan: Plan, run: number, now: number, hear: Hear) {
    this.plan = plan;
    this.startedAt = now;
    this.#run = run;
    this.#hear = hear;
    this.sign(plan.keys);
  }

  get isSigned(): boolean {
    return this.plan.kind !== "localhost" && this.plan.kind !== "backend";
  }

  get card(): string {
    return cardOf(this.plan, this.isSigned);
  }

  sign(keys: readonly number[]): void {
    this.plan = { ...this.plan, keys };
    if (this.isSigned) for (const key of keys) this.everSigned.add(key);
  }

  accept(end: End): void {
    this.#ends.add(end);
    this.#server.emit("connection", end);
  }

  hangUp(): void {
    for (const end of this.#ends) end.destroy();
    this.#ends.clear();
  }

  toString(): string {
    const { name, kind, machine, port } = this.plan;
    return `run ${this.#run}, ${name} (${kind}) at ${machine}:${port}`;
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const send = (text: string): void =>
      void response
        .writeHead(200, { "content-type": "application/json", "cache-control": "max-age=3600" })
        .end(text);
    if (request.method === "GET") return send(this.card);
    const { id, method, params } = (await json(request)) as Call;
    this.#hear(this, method, params.message?.parts[0]?.text);
    const result = this.#resultOf(method, params);
    const isLost = this.losesReply && method === "SendMessage";
    if (!isLost)
      return send(
        JSON.stringify({
          jsonrpc: "2.0",
          id,
          ...(result ? { result } : { error: { code: -32001, message: "No task" } }),
        }),
      );
    this.losesReply = false;
    request.socket.destroy();
  }

  #resultOf(method: string, { id = "", contextId, message }: Call["params"]): object | undefined {
    if (method === "ListTasks")
      return {
        tasks: [...this.#contexts].filter(([, each]) => each === contextId).map(([task]) => this.#task(task)),
      };
    if (!message) return this.#task(id, method === "CancelTask" ? "CANCELED" : undefined);
    const task = message.taskId || String(this.#contexts.size + 1);
    if (!message.taskId)
      this.#contexts.set(task, message.contextId || `the context of run ${this.#run}, task ${task}`);
    this.#replies++;
    return this.#task(task) && { task: this.#task(task) };
  }

  #task(id: string, state = "INPUT_REQUIRED"): object | undefined {
    const contextId = this.#contexts.get(id);
    const message = {
      messageId: `${this.#replies}`,
      role: "ROLE_AGENT",
      parts: [{ text: `Question ${this.#replies}` }],
    };
    return contextId === undefined
      ? undefined
      : { id, contextId, status: { state: `TASK_STATE_${state}`, message } };
  }
}

const cards = new Map<string, string>();

function cardOf({ kind, name, machine, port, keys }: Plan, isSigned: boolean): string {
  const hosts = {
    localhost: `localhost:${port}`,
    backend: `${BACKEND}:${port}`,
    pod: SERVICE,
    signed: `${machine}:${port}`,
    tls: `${machine}:${port}`,
  };
  const url = `${kind === "tls" ? "https" : "http"}://${hosts[kind]}/a2a`;
  const signers = isSigned ? keys : [];
  const key = JSON.stringify([name, url, signers]);
  if (!cards.has(key)) {
    const card: object = {
      name,
      description: `Sees to ${name}`,
      version: "1",
      supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
      capabilities: {},
      defaultInputModes: ["text/plain"],
      defaultOutputModes: ["text/plain"],
      skills: [{ id: name, name, description: name, tags: ["work"] }],
    };
    cards.set(
      key,
      JSON.stringify(signers.reduce((signed, index) => signCard(signed, keyPairs[index] as Jwk).card, card)),
    );
  }
  return cards.get(key) as string;
}
