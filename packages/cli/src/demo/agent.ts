import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { answerCall } from "@earshot/a2a-client";
import { type AgentCard, advertise, cardHandler, type Jwk, type Mdns, signCard } from "@earshot/a2a-profile";
import type { DemoRole } from "./cast.ts";

export interface DemoAgent {
  readonly name: string;
  /** Says goodbye on the link, then stops serving. */
  close(): Promise<void>;
}

function cardOf({ name, skill }: DemoRole, port: number): AgentCard {
  return {
    name,
    description: "An agent of the Earshot demo",
    version: "1.0.0",
    supportedInterfaces: [
      { url: `http://127.0.0.1:${port}/a2a`, protocolBinding: "JSONRPC", protocolVersion: "1.0" },
    ],
    capabilities: {},
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [skill],
  };
}

async function serveCall(role: DemoRole, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.method !== "POST" || request.url !== "/a2a") return void response.writeHead(404).end();
  try {
    const body = JSON.stringify(answerCall(await json(request), role.answer));
    response.writeHead(200, { "content-type": "application/json" }).end(body);
  } catch {
    response.writeHead(400).end();
  }
}

/** Starts a small A2A agent on loopback, with a signed card, and advertises it. */
export async function startAgent(
  role: DemoRole,
  key: Jwk,
  mdns: Mdns,
  signal: AbortSignal,
): Promise<DemoAgent> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const stopServing = (): void => server.close().closeAllConnections();
  try {
    const { card } = signCard(cardOf(role, (server.address() as AddressInfo).port), key);
    const serveCard = cardHandler(card);
    server.on(
      "request",
      (request, response) => serveCard(request, response) || serveCall(role, request, response),
    );
    const advertisement = await advertise({ server, card, mdns, signal });
    return { name: advertisement.name, close: () => advertisement.close().finally(stopServing) };
  } catch (error) {
    stopServing();
    throw error;
  }
}
