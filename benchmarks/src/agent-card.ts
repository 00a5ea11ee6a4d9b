/** A card of the usual size, with a tag that only this agent has. */
export function cardOf(name: string, url: string) {
  return {
    name,
    description: "Answers questions about orders, and arranges returns and refunds.",
    version: "1.0.0",
    supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: { streaming: true },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain", "application/json"],
    skills: ["orders", "returns", "refunds"].map((id) => ({
      id,
      name: `Handle ${id}`,
      description: `Looks up ${id} by their number or by the customer's name, and says what happens next.`,
      tags: [id, name.toLowerCase().replace(" ", "-")],
    })),
  };
}
