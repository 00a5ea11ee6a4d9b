import { closeSync, openSync, statSync, writeFileSync } from "node:fs";
import type { NumberedPacket } from "@earshot/capture";
import { PcapngWriter } from "@earshot/capture";
import { UsageError } from "../errors.ts";
import { fileFailure } from "../files.ts";

/** The file of --pcap. It is whole after every write, and is not touched until there is something to read from. */
export class Recording {
  readonly #path: string;
  readonly #writer = new PcapngWriter();
  #file: number | undefined;

  constructor(path: string, source: string | undefined) {
    this.#path = path;
    if (path === "-") throw new UsageError("--pcap takes the name of a file.");
    const [target, origin] = [path, source].map(identityOf);
    if (target !== undefined && target === origin)
      throw new UsageError("--pcap would overwrite the file of --read.");
  }

  add(packets: readonly NumberedPacket[]): void {
    const blocks = packets.map((packet) => this.#writer.blocksFor(packet));
    if (this.#file === undefined) blocks.unshift(this.#writer.header);
    try {
      this.#file ??= openSync(this.#path, "w");
      writeFileSync(this.#file, Buffer.concat(blocks));
    } catch (error) {
      throw fileFailure("write", this.#path, error);
    }
  }

  close(): void {
    this.add([]);
    closeSync(this.#file as number);
  }
}

/** Undefined for a file that cannot be looked at, which opening it will report. */
function identityOf(path: string | undefined): string | undefined {
  try {
    const { dev, ino } = statSync(path === "-" ? "/dev/stdin" : (path ?? ""));
    return `${dev} ${ino}`;
  } catch {
    return undefined;
  }
}
