// An adapter is a program that reads one command a line and prints one event a line, both as JSON.
// protocol.py is the same for adapters in Python.
import { networkInterfaces } from "node:os";
import { createInterface } from "node:readline";

/** The strings of a TXT record, such as `key=value`, with one character for each byte (Latin-1). */
export type TxtStrings = readonly string[];

export interface ServiceToPublish {
  name: string;
  /** Such as `_a2a._tcp`. */
  type: string;
  port: number;
  txt: TxtStrings;
  /** Such as `_printer`. */
  subtypes: readonly string[];
}

/** A service as a browser reports it once resolved. Addresses have no zone. */
export interface FoundService {
  name: string;
  host: string;
  port: number;
  addresses: readonly string[];
  txt: TxtStrings;
}

export type Command =
  | { do: "publish"; id: number; service: ServiceToPublish }
  | { do: "update"; id: number; txt: TxtStrings }
  | { do: "withdraw"; id: number }
  | { do: "browse"; type: string; subtype: string | null };

export type PeerEvent =
  | { event: "ready"; version: string }
  /** The stack holds this name. It is sent again after a rename. */
  | { event: "published"; id: number; name: string }
  /** The stack will not, or will no longer, publish it. */
  | { event: "refused"; id: number; reason: string }
  /** It is sent again after each change. */
  | { event: "found"; service: FoundService }
  | { event: "lost"; name: string };

export interface Published {
  update?(txt: TxtStrings): unknown;
  withdraw(): unknown;
}

export interface Adapter {
  version: string;
  publish(service: ServiceToPublish, id: number): Published | Promise<Published>;
  browse?(type: string, subtype: string | null): unknown;
}

/** Some stacks use IPv4 alone unless told otherwise. */
export const isIpv6Only = !networkInterfaces().eth0?.some(({ family }) => family === "IPv4");

export function emit(event: PeerEvent): void {
  console.log(JSON.stringify(event));
}

/** `a2a` for `_a2a._tcp`, for the stacks that add the underscores and the protocol themselves. */
export function bare(typeOrSubtype: string): string {
  return typeOrSubtype.replace(/^_|\._tcp$/g, "");
}

/** Splits each string at its first `=`. A string without one is a flag, whose value is `true`. */
export function txtEntries(txt: TxtStrings): [string, Buffer | true][] {
  return txt.map((text) => {
    const split = text.indexOf("=");
    return split < 0 ? [text, true] : [text.slice(0, split), Buffer.from(text.slice(split + 1), "latin1")];
  });
}

/** Carries out commands until the input ends. A command that throws ends the program. */
export async function serve(adapter: Adapter): Promise<never> {
  const published = new Map<number, Published | Promise<Published>>();
  const carryOut = async (command: Command): Promise<unknown> => {
    if (command.do === "browse") return adapter.browse?.(command.type, command.subtype);
    if (command.do === "publish")
      return published.set(command.id, adapter.publish(command.service, command.id));
    const service = await published.get(command.id);
    return command.do === "update" ? service?.update?.(command.txt) : service?.withdraw();
  };
  emit({ event: "ready", version: adapter.version });
  for await (const line of createInterface({ input: process.stdin })) void carryOut(JSON.parse(line));
  process.exit();
}
