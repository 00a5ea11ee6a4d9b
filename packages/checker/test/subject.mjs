// The agent that the checker's tests put on the wire.
import { Name } from "@earshot/dns-wire";

export const CARD = {
  name: "Returns Desk",
  description: "Takes back what was bought.",
  version: "1.0.0",
  supportedInterfaces: [
    { url: "http://localhost:8080/a2a", protocolBinding: "JSONRPC", protocolVersion: "1.0" },
  ],
  capabilities: {},
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [{ id: "return", name: "Return", description: "Starts a return.", tags: ["returns"] }],
};

export const SERVICE = {
  name: CARD.name,
  type: "_a2a._tcp",
  port: 8080,
  txt: { card: "/.well-known/agent-card.json", proto: "jsonrpc", v: "1.0" },
};

export const TYPE = Name.parse("_a2a._tcp.local");
export const INSTANCE = TYPE.child(SERVICE.name);
