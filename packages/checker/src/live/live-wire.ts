import { EventEmitter, once } from "node:events";
import { dirname, extname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { DatagramReader, ETHERNET, GROUP, readPacket } from "@earshot/capture";
import type { Family } from "@earshot/mdns";
import { CheckError } from "../check-error.ts";
import type { LanProcess } from "../lan/process.ts";
import type { HttpReply, HttpRequest, Packet, Route, Wire } from "../wire.ts";
import type { OutpostCommand, OutpostEvent } from "./outpost.ts";

const OUTPOST = fileURLToPath(new URL(`outpost${extname(import.meta.url)}`, import.meta.url));

/** For the outpost to start, or to carry out a command, in milliseconds. */
const OUTPOST_TIME = 30_000;

/** A real interface, reached through an outpost on the host that has it. */
export class LiveWire implements Wire {
  readonly family: Family;
  readonly packets: Packet[] = [];
  readonly #outpost: LanProcess;
  readonly #events = new EventEmitter();
  /** What was sent and has yet to show up in the capture. */
  readonly #sending: { readonly id: number; readonly bytes: Uint8Array }[] = [];
  readonly #datagrams = new DatagramReader();
  #addresses: readonly string[] = [];
  #commands = 0;

  private constructor(outpost: LanProcess, family: Family) {
    this.#outpost = outpost;
    this.family = family;
    outpost.onLine((line) => this.#hear(JSON.parse(line)));
  }

  /** Resolves once the capture is running. `node` runs Node on the checker's host. */
  static async open(
    node: (args: readonly string[], cwd: string) => LanProcess,
    device: string,
    family: Family,
  ): Promise<LiveWire> {
    // Run from the source, it needs the loader that this process has, which is found from its folder.
    const args = [...process.execArgv, OUTPOST, device, family, GROUP[family]];
    const wire = new LiveWire(node(args, dirname(OUTPOST)), family);
    await wire.#result("ready");
    return wire;
  }

  now(): number {
    return Date.now();
  }

  async sleep(milliseconds: number): Promise<void> {
    await setTimeout(milliseconds);
    // Without a capture, every responder would seem silent.
    if (!this.#outpost.running) throw this.#failure();
  }

  send(bytes: Uint8Array, { to = GROUP[this.family], legacy = false }: Route): Promise<Packet> {
    const id = this.#commands++;
    this.#sending.push({ id, bytes });
    this.#command({ do: "send", base64: Buffer.from(bytes).toString("base64"), to, legacy });
    return this.#result(String(id));
  }

  get(request: HttpRequest): Promise<HttpReply> {
    const id = this.#commands++;
    this.#command({ do: "get", id, request });
    return this.#result(String(id));
  }

  async close(): Promise<void> {
    this.#outpost.endInput();
    await this.#outpost.exited;
  }

  #command(command: OutpostCommand): void {
    this.#outpost.writeLine(JSON.stringify(command));
  }

  async #result<Value>(name: string): Promise<Value> {
    const result = once(this.#events, name, { signal: AbortSignal.timeout(OUTPOST_TIME) }).catch(() => []);
    const [value] = await Promise.race([result, this.#outpost.exited.then(() => [])]);
    if (value === undefined) throw this.#failure();
    return value;
  }

  #failure(): CheckError {
    return new CheckError("no-capture", this.#outpost.errorLines.join("\n") || "The capture stopped.");
  }

  #hear(event: OutpostEvent): void {
    if (event.event === "ready") {
      this.#addresses = event.addresses;
      this.#events.emit("ready", true);
    } else if (event.event === "got") {
      this.#events.emit(String(event.id), event.reply);
    } else {
      this.#capture(event.time, Buffer.from(event.base64, "base64"));
    }
  }

  #capture(time: number, frame: Buffer): void {
    const number = this.packets.length + 1;
    const [datagram] = this.#datagrams.read({
      number,
      time,
      interface: null,
      linkType: ETHERNET,
      bytes: frame,
    });
    if (datagram === undefined) return;
    const ours = this.#addresses.includes(datagram.from.address);
    const packet = { ...readPacket(datagram, number), ours, frame };
    if (packet.ours) {
      const index = this.#sending.findIndex(({ bytes }) => Buffer.compare(bytes, packet.bytes) === 0);
      // Otherwise it is from another program on the checker's machine.
      if (index < 0) return;
      this.#events.emit(String(this.#sending.splice(index, 1)[0]?.id), packet);
    }
    this.packets.push(packet);
  }
}
