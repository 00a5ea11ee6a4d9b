export const rpc = (url, more = {}) => ({ url, protocolBinding: "JSONRPC", protocolVersion: "1.0", ...more });

export const skill = (id, ...tags) => ({ id, name: id, description: `Does ${id}`, tags });

export function cardAt(url, changes = {}) {
  return {
    name: "Returns",
    description: "Takes things back",
    version: "1.0.0",
    supportedInterfaces: [rpc(url)],
    capabilities: { streaming: true },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [skill("refund", "returns")],
    ...changes,
  };
}

/** The same card as A2A 0.3 wrote it. */
export function inOldShape({ supportedInterfaces: [first], ...card }) {
  const supportsAuthenticatedExtendedCard = card.capabilities.extendedAgentCard;
  const transport = { url: first.url, preferredTransport: first.protocolBinding, protocolVersion: "0.3.0" };
  return {
    ...card,
    ...transport,
    capabilities: { streaming: card.capabilities.streaming },
    supportsAuthenticatedExtendedCard,
  };
}
