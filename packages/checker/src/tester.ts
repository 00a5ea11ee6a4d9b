import { encode, type MessageInit, type Name } from "@earshot/dns-wire";
import { CheckError } from "./check-error.ts";
import type { Subnets } from "./lan/subnets.ts";
import { BURST, REPLY_TIME, SILENCE, START_TIME } from "./timing.ts";
import type { Packet, Route, Stage, Subject, Wire } from "./wire.ts";

const POLL = 10;
/** Of an answer (RFC 6762 6). */
const LONGEST_DELAY = 500;

export type PacketTest = (packet: Packet) => boolean;

export interface Target {
  /** With its domain, as in `_a2a._tcp.local`. */
  readonly type: Name;
  /** A device's name at the start of the run. */
  readonly instance?: Name;
  /** Of the LAN, for the devices that a querier is offered. */
  readonly subnets?: Subnets;
  /** Matches the line by which a querier tells of a removal, where it is not one of the usual. */
  readonly removal?: RegExp | undefined;
}

export interface Exchange {
  /** The last packet sent. */
  readonly query: Packet;
  /** The first packet that was waited for. */
  readonly reply: Packet | undefined;
  /** The reply and whatever followed it in the same burst. */
  readonly replies: readonly Packet[];
  /** All that was sent, then the replies. */
  readonly packets: readonly Packet[];
}

/** Plays the other hosts of the link. */
export class Tester {
  readonly wire: Wire;
  readonly target: Target;
  readonly #stage: Omit<Stage, "close">;
  readonly #startedAt: number;

  constructor(stage: Omit<Stage, "close">, target: Target) {
    this.wire = stage.wire;
    this.target = target;
    this.#stage = stage;
    this.#startedAt = stage.wire.now();
  }

  get hasSubject(): boolean {
    return this.#stage.subject !== undefined;
  }

  get subject(): Subject {
    const { subject } = this.#stage;
    if (subject === undefined) throw new Error("This scenario needs a responder that we started");
    return subject;
  }

  /** Why the command has ended, if it has. */
  get failure(): string | undefined {
    return this.#stage.subject?.failure;
  }

  /** The checker's packets and the responder's, since the scenario began. */
  get transcript(): Packet[] {
    const { since = Number.NEGATIVE_INFINITY } = this.#stage;
    return this.wire.packets.filter(({ time }) => time >= since);
  }

  owns(name: Name): boolean {
    return this.#stage.owns?.(name) ?? true;
  }

  /** The responder's packets that pass `test`, from a moment on. */
  heard(test: PacketTest = () => true, since = Number.NEGATIVE_INFINITY): Packet[] {
    return this.transcript.filter((packet) => !packet.ours && packet.time >= since && test(packet));
  }

  /** Whether the checker had just sent something, or a neighbour had just asked for one of the packet's answers. */
  mayBeReply({ time, message: { answers } }: Packet): boolean {
    const justBefore = (packets: readonly Packet[]): Packet[] =>
      packets
        .slice(packets.findLastIndex((packet) => packet.time <= time - LONGEST_DELAY) + 1)
        .filter((packet) => packet.time <= time);
    return (
      justBefore(this.wire.packets).some(({ ours }) => ours) ||
      justBefore(this.#stage.neighbours ?? [])
        .flatMap(({ message }) => message.questions)
        .some((asked) => answers.some(({ name }) => name.equals(asked.name)))
    );
  }

  /** The first value that `look` gives, or undefined when the time is up. */
  async until<Value>(look: () => Value | undefined, timeout: number): Promise<Value | undefined> {
    const deadline = this.wire.now() + timeout;
    for (;;) {
      const isLastLook = this.wire.now() >= deadline;
      await this.wire.sleep(POLL);
      const value = look();
      if (value !== undefined || isLastLook) return value;
    }
  }

  next(test: PacketTest, since: number, timeout: number): Promise<Packet | undefined> {
    return this.until(() => this.heard(test, since)[0], timeout);
  }

  /** Waits for a responder that was just started to send or to fail, but not for one that speaks only when asked. */
  async untilAwake(): Promise<void> {
    const { subject } = this.#stage;
    if (subject !== undefined) await this.until(() => this.heard()[0] ?? subject.failure, START_TIME / 2);
  }

  /** Waits for something that the subject does as it starts, and takes its absence for an error. */
  async untilStarted<Value>(
    look: () => Value | undefined,
    absence = `No instance of ${this.target.type} appeared.`,
  ): Promise<Value> {
    await this.until(() => look() ?? this.failure, this.#startedAt + START_TIME - this.wire.now());
    const value = look();
    if (value !== undefined) return value;
    const cause = this.failure ?? "Does it use the interface eth0, and is --type right?";
    throw new CheckError("no-service", `${absence} ${cause}`);
  }

  send(message: MessageInit, route: Route = {}): Promise<Packet> {
    return this.wire.send(encode(message), route);
  }

  /** Waits until nothing has passed `test` for `duration`, but gives up on a responder that never stops. */
  async quiet(test: PacketTest, duration: number): Promise<void> {
    const isQuiet = (): boolean =>
      this.wire.now() - (this.transcript.findLast(test)?.time ?? -Infinity) >= duration;
    await this.until(() => isQuiet() || undefined, 5 * duration);
  }

  /** Lets the limit of one multicast a second (RFC 6762 6), and any filter of repeated queries, run out. */
  rest(): Promise<void> {
    return this.quiet(({ ours, message }) => ours || message.response, SILENCE);
  }

  /** Rests, sends the messages back to back, and waits for a packet that passes `isReply`. */
  async exchange(
    messages: readonly MessageInit[],
    isReply: PacketTest,
    { timeout = REPLY_TIME, ...route }: Route & { readonly timeout?: number } = {},
  ): Promise<Exchange> {
    await this.rest();
    const sent = await Promise.all(messages.map((message) => this.send(message, route)));
    const reply = await this.next(isReply, (sent[0] as Packet).time, timeout);
    if (reply !== undefined) await this.wire.sleep(BURST);
    const replies = reply === undefined ? [] : this.heard(({ message }) => message.response, reply.time);
    return { query: sent.at(-1) as Packet, reply, replies, packets: [...sent, ...replies] };
  }

  /** An exchange that should get a reply. It has a second try, since a real link loses packets. */
  async ask(message: MessageInit, isReply: PacketTest, route?: Route): Promise<Exchange> {
    const first = await this.exchange([message], isReply, route);
    return first.reply === undefined ? this.exchange([message], isReply, route) : first;
  }

  /** An exchange that should get none. It has a second try, since a late announcement looks like a reply. */
  async provoke(messages: readonly MessageInit[], isReply: PacketTest, route?: Route): Promise<Exchange> {
    const options = { ...route, timeout: SILENCE };
    const first = await this.exchange(messages, isReply, options);
    return first.reply === undefined ? first : this.exchange(messages, isReply, options);
  }
}
