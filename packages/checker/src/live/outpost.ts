// The checker's hands on one interface: a program that sends, captures and fetches on command.
// It is a process of its own because it has to live in the network namespace of its host.
import { spawn } from "node:child_process";
import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";
import * as http from "node:http";
import * as https from "node:https";
import { networkInterfaces } from "node:os";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Family } from "@earshot/mdns";
import type { HttpReply, HttpRequest } from "../wire.ts";

export type OutpostCommand =
  | { do: "send"; base64: string; to: string; legacy: boolean }
  | { do: "get"; id: number; request: HttpRequest };

export type OutpostEvent =
  | { event: "ready"; addresses: string[] }
  | { event: "frame"; time: number; base64: string }
  | { event: "got"; id: number; reply: HttpReply };

const CAPTURE = fileURLToPath(new URL("capture.py", import.meta.url));
const MOST_BODY_BYTES = 1 << 20;
const FETCH_TIME = 5000;

const [device, family, group] = process.argv.slice(2) as [string, Family, string];
const addresses = (networkInterfaces()[device] ?? []).filter((each) => each.family === family);
const zoned = (address: string): string => (/^(fe80|ff02):/.test(address) ? `${address}%${device}` : address);
const emit = (event: OutpostEvent): void => console.log(JSON.stringify(event));

/** Bound to the group, it takes no unicast away from a responder on this machine. The capture does the hearing. */
async function openSocket(port: number): Promise<Socket> {
  const socket = createSocket({ type: family === "IPv4" ? "udp4" : "udp6", reuseAddr: true });
  await once(socket.bind(port, port === 0 ? undefined : zoned(group)), "listening");
  const via = family === "IPv4" ? addresses[0]?.address : `::%${device}`;
  socket.setMulticastInterface(via as string);
  socket.setMulticastLoopback(false);
  socket.setMulticastTTL(255);
  socket.setTTL(255);
  if (port !== 0) socket.addMembership(group, via);
  return socket;
}

async function get({ address, port, tls, host, path }: HttpRequest): Promise<HttpReply> {
  // The question is whether the card is there. Whom to trust for the certificate is up to each client.
  const options = {
    host: zoned(address),
    port,
    path,
    servername: host,
    rejectUnauthorized: false,
    agent: false,
  };
  try {
    const signal = AbortSignal.timeout(FETCH_TIME);
    const request = (tls ? https : http).get({ ...options, signal, headers: { host: `${host}:${port}` } });
    const [response] = (await once(
      request.on("error", () => {}),
      "response",
    )) as [http.IncomingMessage];
    let body = "";
    for await (const text of response.setEncoding("utf8")) {
      body += text;
      if (body.length > MOST_BODY_BYTES) return { error: "the body is over 1 MiB" };
    }
    return { status: response.statusCode as number, body };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return { error: code === "ABORT_ERR" ? `no answer in ${FETCH_TIME / 1000} s` : (code ?? message) };
  }
}

async function capture(): Promise<void> {
  // The system's Python comes first: a version manager's stand-in can take seconds to start.
  const env = { PATH: `/usr/bin:${process.env.PATH}` };
  const tap = spawn("python3", ["-I", CAPTURE, device, family], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => tap.kill());
  createInterface({ input: tap.stdout }).on("line", (line) => {
    const [time, base64 = ""] = line.split(" ");
    if (line === "ready") emit({ event: "ready", addresses: addresses.map((each) => each.address) });
    else emit({ event: "frame", time: Number(time), base64 });
  });
  await once(tap, "close");
  throw new Error("The capture has ended.");
}

async function obey(mdns: Socket, legacy: Socket): Promise<void> {
  for await (const line of createInterface({ input: process.stdin })) {
    const command: OutpostCommand = JSON.parse(line);
    if (command.do === "get") {
      void get(command.request).then((reply) => emit({ event: "got", id: command.id, reply }));
    } else {
      (command.legacy ? legacy : mdns).send(Buffer.from(command.base64, "base64"), 5353, zoned(command.to));
    }
  }
}

try {
  if (addresses.length === 0) throw new Error(`There is no interface ${device} with an ${family} address.`);
  const sockets = [await openSocket(5353), await openSocket(0)] as const;
  await Promise.race([capture(), obey(...sockets)]);
  process.exit(0);
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
