import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { requireTool } from "../lan/index.ts";

/**
 * Remarks that are about tshark, not the packet. It takes packets with one id for retransmissions, and in mDNS
 * the id is 0. It reads TXT strings as text, which a NUL ends, but they may hold any bytes (RFC 6763 §6.5).
 * It guesses at traceroute from a port just above 33434, which the system may give a one-shot query.
 */
const NO_FAULTS = /^DNS (query|response) retransmission|^Trailing stray characters$|^Possible traceroute/;

/** The values of these fields, for each packet of a capture that matches a display filter. */
export async function tshark(file: string, filter: string, fields = ["frame.number"]): Promise<string[][]> {
  requireTool("tshark");
  const output = ["-T", "fields", "-E", "aggregator=|", ...fields.flatMap((field) => ["-e", field])];
  // -n: it must look up no names.
  const { stdout } = await promisify(execFile)("tshark", ["-n", "-r", file, "-Y", filter, ...output], {
    maxBuffer: 2 ** 28,
  });
  return stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t"));
}

/** How many packets match a display filter, and whatever tshark has to say against them. */
export async function dissect(
  file: string,
  filter = "frame",
): Promise<{ packets: number; complaints: string[] }> {
  const rows = await tshark(file, filter, ["frame.number", "frame.protocols", "_ws.expert.message"]);
  const complaints = rows.flatMap(([frame, protocols = "", remarks = ""]) => {
    const faults = remarks.split("|").filter((remark) => remark && !NO_FAULTS.test(remark));
    if (!protocols.endsWith(":mdns")) faults.push(`read as ${protocols}`);
    return faults.map((fault) => `frame ${frame}: ${fault}`);
  });
  return { packets: rows.length, complaints };
}

/** Joins captures into one, because tshark takes a second to start. */
export async function mergeCaptures(files: readonly string[], merged: string): Promise<void> {
  requireTool("mergecap");
  await promisify(execFile)("mergecap", ["-a", "-w", merged, ...files]);
}
