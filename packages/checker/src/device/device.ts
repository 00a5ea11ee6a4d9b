// Somebody else's responder on a real link, brought into the state that each scenario needs.
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import type { Opening, Scenario } from "../check.ts";
import { CheckError } from "../check-error.ts";
import {
  assertedIn,
  asserts,
  isAddress,
  isProbe,
  isSrv,
  named,
  probesFor,
  question,
  type RecordOf,
  response,
  rivalAddresses,
  rivalOf,
  sameAs,
} from "../records.ts";
import { type Target, Tester } from "../tester.ts";
import { RECOVERY_TIME, REPLY_TIME, SETTLING, SILENCE } from "../timing.ts";
import type { Packet, Stage, Wire } from "../wire.ts";
import { claimedIn, Identity } from "./identity.ts";
import { awaitStart, type Restart } from "./restart.ts";

/** Whether the checker has sent nothing but probes since the stage began. */
function isUnasked({ wire, since = -Infinity }: Stage): boolean {
  return wire.packets.every((packet) => !packet.ours || packet.time < since || isProbe(packet));
}

export class Device {
  readonly #wire: Wire;
  readonly #target: Target;
  readonly #identity: Identity;
  readonly #restart: Restart | undefined;
  /** The checker's packets and the device's, so far. */
  readonly #packets: Packet[] = [];
  readonly #neighbours: Packet[] = [];
  #read = 0;
  #hasMet = false;
  /** The types of address that it has. */
  #addressTypes: readonly ("A" | "AAAA")[] = [];
  /** Its latest start that nothing disturbed. */
  #quietStart: Stage | undefined;
  /** Its latest round of probes that a scenario has had. */
  #latestRound: Stage | undefined;
  /** The kinds of name for which a conflict has not made it probe for another. */
  readonly #unmoved = new Set<Opening["name"]>();

  private constructor(wire: Wire, target: Target, identity: Identity, restart: Restart | undefined) {
    this.#wire = wire;
    this.#target = target;
    this.#identity = identity;
    this.#restart = restart;
  }

  /** Finds the device by its instance name, before anything is restarted or contested. */
  static async meet(wire: Wire, target: Target & { instance: Name }, restart?: Restart): Promise<Device> {
    const { instance } = target;
    const isItsSrv = named(instance, "SRV");
    const anyone = new Tester({ wire }, target);
    const { reply } = await anyone.ask({ questions: [question(instance, "SRV")] }, asserts(isItsSrv));
    if (reply === undefined) {
      const advice = "Check the name, --type, --interface and --family.";
      throw new CheckError("no-service", `No other machine answered for ${instance}. ${advice}`);
    }
    const srv = assertedIn(reply).find(isItsSrv) as RecordOf<"SRV">;
    const device = new Device(wire, target, new Identity(srv, reply), restart);
    await device.#survey();
    return device;
  }

  /** The checker's packets and the device's, without the neighbours'. */
  get transcript(): readonly Packet[] {
    return this.#catchUp();
  }

  async open({ opening }: Scenario): Promise<Stage> {
    if (this.#restart === undefined || opening === undefined) return this.#running();
    if (opening === "start" || opening === "after-start") {
      if (opening === "start" || this.#quietStart === undefined) this.#quietStart = await this.#started();
      return this.#quietStart;
    }
    if (opening === "announcement") {
      if (this.#latestRound && isUnasked(this.#latestRound)) return this.#latestRound;
      return this.#probing("instance");
    }
    // No restart is spent on a scenario that an earlier start shows to have nothing to work on.
    if (this.#quietStart) await opening.firstProbe(new Tester(this.#quietStart, this.#target));
    return this.#probing(opening.name);
  }

  /** Takes the checker's rival records out of the neighbours' caches. Resolves to the name that the device has now. */
  async leave(): Promise<Name | undefined> {
    const tester = this.#tester();
    const isRival = (record: ResourceRecord): boolean =>
      tester.owns(record.name) && !tester.heard().some(asserts(sameAs(record)));
    const isCached = ({ ours, time }: Packet, { ttl }: ResourceRecord): boolean =>
      ours && time + 1000 * ttl > this.#wire.now();
    const sent = this.#packets.flatMap((packet) =>
      assertedIn(packet).filter((each) => isCached(packet, each)),
    );
    for (const [index, record] of sent.entries()) {
      if (sent.findIndex(sameAs(record)) === index && isRival(record))
        await tester.send(response({ ...record, ttl: 0, cacheFlush: false }));
    }
    return (await this.#locate()) ? this.#identity.srv.name : undefined;
  }

  /** Learns its addresses, and which other instances are not its to take. */
  async #survey(): Promise<void> {
    const tester = this.#tester();
    const { type } = this.#target;
    await this.#askForAddresses(tester, ["A", "AAAA"]);
    const addresses = tester.heard().flatMap(assertedIn).filter(named(this.#identity.srv.target));
    this.#addressTypes = [...new Set(addresses.filter(isAddress).map((record) => record.type))];
    if (this.#restart) {
      await tester.exchange([{ questions: [question(type, "PTR")] }], () => false, { timeout: SILENCE });
      for (const record of this.#wire.packets.flatMap(assertedIn))
        if (record.type === "PTR" && record.name.equals(type)) this.#identity.disown(record.target);
    }
    this.#hasMet = true;
  }

  /** As a command announces them, so that both are held to the same addresses. */
  async #askForAddresses(tester: Tester, types: readonly ("A" | "AAAA")[]): Promise<void> {
    const host = this.#identity.srv.target;
    for (const type of types) {
      const isAnswer = asserts(named(host, type));
      if (tester.heard(isAnswer).length === 0)
        await tester.ask({ questions: [question(host, type)] }, isAnswer);
    }
  }

  /** Asks for its SRV, and follows it if it is about to take another name. */
  async #locate(): Promise<Packet | undefined> {
    const tester = this.#tester(this.#catchUp().length);
    const deadline = this.#wire.now() + RECOVERY_TIME;
    const isItsSrv = asserts((record) => isSrv(record) && tester.owns(record.name));
    do {
      const { reply } = await tester.ask({ questions: [question(this.#identity.srv.name, "SRV")] }, isItsSrv);
      if (reply !== undefined) return reply;
    } while (this.#wire.now() < deadline);
    return undefined;
  }

  async #running(): Promise<Stage> {
    const first = this.#catchUp().length;
    await this.#untilCalm();
    const answer = await this.#locate();
    if (answer === undefined) {
      if (this.#restart) return this.#started();
      throw new CheckError("no-service", `${this.#identity.srv.name} has stopped answering.`);
    }
    const stage = this.#stage(first, answer.time);
    await this.#askForAddresses(new Tester(stage, this.#target), this.#addressTypes);
    return stage;
  }

  async #started(): Promise<Stage> {
    const first = this.#catchUp().length;
    await this.#untilCalm();
    const tester = this.#tester(first);
    const isUp = async (): Promise<boolean> => {
      const query = await tester.send({ questions: [question(this.#identity.srv.name, "SRV")] });
      return (await tester.next(({ message }) => message.response, query.time, REPLY_TIME)) !== undefined;
    };
    const start = await awaitStart(tester, this.#restart as Restart, isUp);
    return { ...this.#stage(first, start.time), wasRestarted: true };
  }

  async #probing(kind: Opening["name"]): Promise<Stage> {
    this.#latestRound = (await this.#renaming(kind)) ?? (await this.#started());
    return this.#latestRound;
  }

  /**
   * A device that loses a name probes for the next as it would at a start (RFC 6762 9), which spares a restart.
   * Resolves as soon as it does.
   */
  async #renaming(kind: Opening["name"]): Promise<Stage | undefined> {
    if (this.#unmoved.has(kind)) return undefined;
    const first = this.#catchUp().length;
    await this.#untilCalm();
    if (!(await this.#locate())) return undefined;
    const tester = this.#tester(first);
    await tester.rest();
    const { srv } = this.#identity;
    const [name, rival] =
      kind === "host" ? [srv.target, rivalAddresses(srv.target)] : [srv.name, [rivalOf(srv, 1)]];
    if (!tester.owns(name)) return undefined;
    const proposesAnother = (packet: Packet): boolean =>
      !packet.message.response &&
      claimedIn(packet)
        .filter((record) => (kind === "host" ? isAddress(record) : isSrv(record)))
        .some((record) => tester.owns(record.name) && !record.name.equals(name));

    const deadline = this.#wire.now() + RECOVERY_TIME;
    // As in `upset`, one rival record that moves nothing gets a second.
    for (let unheeded = 0; unheeded < 2 && this.#wire.now() < deadline; ) {
      const { time } = await tester.send(response(...rival));
      const probe = await tester.next(
        (each) => proposesAnother(each) || probesFor(name)(each),
        time,
        2 * REPLY_TIME,
      );
      if (probe === undefined) unheeded++;
      else if (proposesAnother(probe)) return this.#stage(first, probe.time);
    }
    this.#unmoved.add(kind);
    return undefined;
  }

  /** Until the probes and announcements that an earlier scenario caused are over. */
  #untilCalm(): Promise<void> {
    const tester = this.#tester();
    const isOwnDoing = (packet: Packet): boolean =>
      !packet.ours &&
      claimedIn(packet).some(({ name }) => tester.owns(name)) &&
      !(packet.message.response && tester.mayBeReply(packet));
    return tester.quiet(isOwnDoing, SETTLING);
  }

  #catchUp(): readonly Packet[] {
    const { packets } = this.#wire;
    for (const packet of packets.slice(this.#read)) {
      const isDevices = !packet.ours && this.#identity.sent(packet);
      if (isDevices) this.#identity.learnFrom(packet, this.#hasMet && this.#restart !== undefined);
      (isDevices || packet.ours ? this.#packets : this.#neighbours).push(packet);
    }
    this.#read = packets.length;
    return this.#packets;
  }

  #tester(first = 0): Tester {
    return new Tester(this.#stage(first, -Infinity), this.#target);
  }

  /** The link from one of `#packets` on, without other hosts. */
  #stage(first: number, since: number): Stage {
    const [wire, packets] = [this.#wire, () => this.#catchUp().slice(first)];
    return {
      wire: {
        family: wire.family,
        get packets() {
          return packets();
        },
        now: () => wire.now(),
        sleep: (milliseconds) => wire.sleep(milliseconds),
        send: (bytes, route) => wire.send(bytes, route),
        get: (request) => wire.get(request),
      },
      since,
      neighbours: this.#neighbours,
      owns: (name) => this.#identity.owns(name),
      close: async () => {},
    };
  }
}
