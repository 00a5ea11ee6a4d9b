// The card of the shorter examples. Callers that use Earshot dial "localhost" at the address that served it.

/** @param {string} name @param {string} url @param {string} protocolBinding */
export const cardFor = (name, url, protocolBinding = "JSONRPC") => ({
  name,
  description: "An example.",
  version: "1.0.0",
  supportedInterfaces: [{ url, protocolBinding, protocolVersion: "1.0" }],
  capabilities: {},
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [{ id: "answer", name, description: "Answers a question.", tags: [name.toLowerCase()] }],
});
