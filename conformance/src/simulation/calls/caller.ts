// A program that calls agents, and the rules that each of its calls is held to.
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { Message } from "@a2a-js/sdk";
import * as sdk from "@a2a-js/sdk/client";
import type { AgentList, CallEvent, Conversation, SavedConversation } from "@earshot/agent-directory";
import type { AgentProcess } from "./process.ts";
import type { Step } from "./scenario.ts";
import type { Delivery, World } from "./world.ts";

const [VERDICT_LIFE, CONFIRMATION_LIFE] = [5000, 1000];

/** One conversation, as its user knows it. */
interface Talk {
  /** Who was sent its first message. */
  owner?: AgentProcess;
  desk?: Conversation | undefined;
  /** From before the caller restarted. */
  saved?: SavedConversation;
  /** For the SDK. */
  ids: { taskId?: string; contextId?: string };
  /** The SDK's client that has seen its task. */
  client?: sdk.Client | undefined;
  isOver?: boolean;
}

export class Caller {
  agents: AgentList;
  readonly #world: World;
  readonly #talks: Talk[] = [];
  /** Each id that was ever listed and whom it named, and the other way round. */
  readonly #named = new Map<string, string>();
  #client: sdk.Client | undefined;
  #runs = 0;
  #messages = 0;

  constructor(world: World) {
    this.#world = world;
    this.agents = world.discover(this.#runs);
  }

  /** False if the step is not a caller's. */
  async take(step: Step): Promise<boolean> {
    const open = this.#talks.filter(({ isOver }) => !isOver);
    // A message that was never sent is the first to be tried again.
    const talk =
      open.findLast(({ owner, desk }) => !owner && !desk && step.target % 2 === 0) ??
      open.at(-1 - (step.target % open.length));
    if (step.kind === "restart-caller") await this.#restart();
    else if (step.kind === "begin") await this.#begin(step.by, step.target);
    else if (step.kind === "go-on") await (talk && this.#send(talk));
    else if (step.kind === "cancel") await (talk && this.#cancel(talk));
    else if (step.kind === "hand-over") this.#client = undefined;
    else return false;
    return true;
  }

  checkIds(): void {
    for (const { id, card, endpoint, signature, places } of this.agents.snapshot()) {
      if (!card || !endpoint || endpoint.url.includes(".local")) continue;
      const isPod = endpoint.url.includes(".example");
      const who = `${card.name}, ${signature.status === "unsigned" ? "unsigned" : "signed"}, at ${isPod ? endpoint.url : places}`;
      for (const [key, value] of [
        [id, who],
        [who, id],
      ] as const) {
        if ((this.#named.get(key) ?? value) !== value)
          throw new Error(`${key} was ${this.#named.get(key)}, and is now ${value}.`);
        this.#named.set(key, value);
      }
    }
  }

  async #restart(): Promise<void> {
    for (const talk of this.#talks) {
      if (talk.desk) Object.assign(talk, { saved: JSON.parse(JSON.stringify(talk.desk)), desk: undefined });
    }
    await this.agents.close();
    this.#client = undefined;
    this.agents = this.#world.discover(++this.#runs);
  }

  async #begin(by: Extract<Step, { kind: "begin" }>["by"], target: number): Promise<void> {
    const talk: Talk = {
      ids: by === "own-context" ? { contextId: `a context of our own, ${this.#talks.length}` } : {},
    };
    if (by === "conversation" || by === "held") {
      const admitted = this.agents.rank();
      const opening =
        by === "held"
          ? admitted[target % admitted.length]?.agent.conversation()
          : this.agents.conversation({ timeout: 0 });
      talk.desk = await this.#drive(opening?.catch(() => undefined));
      if (!talk.desk) return;
    }
    this.#talks.push(talk);
    await this.#send(talk);
  }

  async #send(talk: Talk): Promise<void> {
    const text = `message ${++this.#messages}`;
    await this.#check(talk, "SendMessage", async () => {
      if (talk.saved) talk.desk ??= await this.agents.resume(talk.saved);
      if (talk.desk) return void (await talk.desk.send(text));
      const client = await this.#sdkClient();
      const message = Message.fromJSON({
        messageId: text,
        role: "ROLE_USER",
        parts: [{ text }],
        ...talk.ids,
      });
      const { id, contextId } = (await client.sendMessage({ message } as never)) as {
        id: string;
        contextId: string;
      };
      Object.assign(talk, { ids: { taskId: id, contextId }, client });
    });
  }

  /** By its id alone, which only the client that has seen the task can place. */
  async #cancel(talk: Talk): Promise<void> {
    const { desk, client, ids } = talk;
    if (desk?.taskId) await this.#check(talk, "CancelTask", () => desk.cancel());
    else if (client && client === this.#client)
      await this.#check(talk, "CancelTask", () => client.cancelTask({ id: ids.taskId } as never));
    else return;
    talk.isOver = true;
  }

  async #sdkClient(): Promise<sdk.Client> {
    this.#client ??= await this.agents.connect(sdk, { timeout: 0 });
    return this.#client;
  }

  /** Lets time pass only while nothing else can happen. */
  async #drive<Value>(work: Value): Promise<Awaited<Value>> {
    let isDone = false;
    const done = (): void => {
      isDone = true;
    };
    Promise.resolve(work).then(done, done);
    await this.#world.pass(0);
    for (let waited = 0; !isDone; waited += 600) {
      if (waited > 60_000) throw new Error("A call never ended.");
      await this.#world.pass(600);
    }
    return await work;
  }

  async #check(talk: Talk, method: string, call: () => Promise<unknown>): Promise<void> {
    const world = this.#world;
    const { owner } = talk;
    const isWell = (each: AgentProcess): boolean =>
      each.isAlive && !each.isCutOff && !each.losesReply && this.#isListed(each);
    // With no owner yet, one that is unwell may be tried first, and then rule out the weaker ones.
    const isPassedOver = ({ plan }: AgentProcess): boolean =>
      plan.kind === "localhost" &&
      world.living.every((each) => each.plan.machine !== plan.machine || each.plan.port !== plan.port);
    const candidates = [...world.advertised.values()].filter((each) => !isPassedOver(each));
    const mustArrive = owner
      ? isWell(owner)
      : !talk.desk && !talk.saved && candidates.length > 0 && candidates.every(isWell);
    const mayBeThere =
      owner?.isAlive && world.instanceOf(owner) !== undefined && !world.everRefused.has(owner);
    let [wasSecure, hasWeakened] = [false, false];
    const listen = (event: unknown): void => {
      const { attempt, tls } = event as CallEvent;
      hasWeakened ||= attempt > 1 && wasSecure && !tls;
      wasSecure = tls;
    };
    const before = world.deliveries.length;
    subscribe("earshot:call", listen);
    const error: { code?: string; reason?: string; unsent?: true } | undefined = await this.#drive(
      call().then(() => undefined, Object),
    ).finally(() => unsubscribe("earshot:call", listen));

    const all = world.deliveries.slice(before);
    const [delivery, second] = all.filter((each) => each.method === method);
    for (const each of all) checkAdmitted(each, world);
    if (second)
      throw new Error(`${method} was delivered twice: to ${delivery?.process} and to ${second.process}.`);
    if (delivery && error?.unsent)
      throw new Error(`${method} reached ${delivery.process}, and is said to be unsent.`);
    if (delivery && owner) checkOwner(delivery, owner);
    if (hasWeakened) throw new Error("A request failed over from TLS to cleartext.");
    const isNotFound = error?.code === "task-not-found" || error?.reason === "TASK_NOT_FOUND";
    if (isNotFound && mayBeThere && !isFresh(delivery))
      throw new Error(`The task is said not to exist, and ${owner} has it.`);
    const isRefusedRightly = error?.code === "ambiguous" && method === "CancelTask";
    if (error && mustArrive && !isRefusedRightly && !isFresh(delivery))
      throw new Error(`${method} for ${owner ?? "anyone"} failed: ${error}`);

    if (delivery && !owner) talk.owner = delivery.process;
    // Its user has no id to go on with, or has seen that the agent has forgotten it.
    if (delivery && (error || delivery.process !== talk.owner || isFresh(delivery))) talk.isOver = true;
  }

  /** Whether the caller has been told of it, and has had no cause to think it refused or away. */
  #isListed(process: AgentProcess): boolean {
    const world = this.#world;
    const { machine, port, name } = process.plan;
    const isIt = this.agents
      .snapshot()
      .some(
        ({ card, places, endpoint }) =>
          card?.name === name &&
          places.includes(`${machine}:${port}`) &&
          endpoint?.tls === (process.plan.kind === "tls"),
      );
    // What had its port before may be listed still.
    const isAlone = [...world.advertised.values()].every(
      (each) => each === process || each.plan.machine !== machine || each.plan.port !== port,
    );
    const wasAlwaysIt = world.processes.every(
      ({ plan }) => plan.machine !== machine || plan.port !== port || plan.kind === process.plan.kind,
    );
    return (
      isIt &&
      isAlone &&
      wasAlwaysIt &&
      world.instanceOf(process) !== undefined &&
      !world.everRefused.has(process)
    );
  }
}

/** It has had its port for less time than a confirmation of its predecessor holds. */
function isFresh(delivery: Delivery | undefined): boolean {
  return (
    delivery !== undefined &&
    delivery.at - delivery.process.startedAt <= CONFIRMATION_LIFE &&
    delivery.hadPredecessor
  );
}

function checkAdmitted(delivery: Delivery, { admittedAt }: World): void {
  const { process, at, method } = delivery;
  if (at - (admittedAt.get(process) ?? Number.NEGATIVE_INFINITY) <= VERDICT_LIFE || isFresh(delivery)) return;
  throw new Error(`${method} reached ${process}, which is not admitted.`);
}

/** Only a later run of the same agent on the same machine may stand for one that has ended. */
function checkOwner(delivery: Delivery, owner: AgentProcess): void {
  const { process, method } = delivery;
  const [was, is] = [owner.plan, process.plan];
  const isLaterRun =
    !owner.isAlive &&
    is.machine === was.machine &&
    is.name === was.name &&
    (process.isSigned || !owner.isSigned);
  if (process === owner || isLaterRun || isFresh(delivery)) return;
  throw new Error(`${method} for ${owner} reached ${process}.`);
}
