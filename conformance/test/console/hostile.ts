/**
 * An agent that has markup in every field, and URLs that point at its own server, which reports any request for them.
 * `texts` holds all that it says, for a test to find again on the page.
 */
export function hostileAgent(address, port) {
  const texts = [];
  const said = (text) => texts[texts.push(text) - 1];
  const url = (field) => said(`http://${address}:${port}/${field}?"><b>`);
  const markup = (field) =>
    said(`${field}"'><img src=//${address}:${port}/x onerror=alert(1)></pre><script>alert(2)</script>`);
  const short = (field) => said(`<b>${field}</b><img src=x>`);
  const card = {
    name: markup("name"),
    description: markup("description"),
    version: markup("version"),
    provider: { organization: markup("organization"), url: url("provider") },
    documentationUrl: said("javascript:alert(3)"),
    iconUrl: url("icon.png"),
    supportedInterfaces: [
      { url: url("a2a"), protocolBinding: "JSONRPC", protocolVersion: "1.0", tenant: markup("tenant") },
      { url: url("custom"), protocolBinding: short("binding"), protocolVersion: "1.0" },
    ],
    capabilities: { extensions: [{ uri: url("extension"), required: true }] },
    defaultInputModes: [markup("input")],
    defaultOutputModes: [markup("output")],
    securitySchemes: { [short("scheme")]: { mtlsSecurityScheme: {} } },
    securityRequirements: [{ schemes: { [short("scheme")]: {} } }],
    skills: [
      {
        id: markup("id"),
        name: markup("skill"),
        description: markup("about"),
        tags: [markup("tag"), "left\u202eright\u001b[2J"],
        examples: [markup("example"), said("W".repeat(3000))],
        inputModes: [markup("skill input")],
        outputModes: [markup("skill output")],
      },
    ],
  };
  const header = { alg: "ES256", kid: markup("key"), jku: `http://${address}:${port}/keys` };
  const signature = {
    protected: Buffer.from(JSON.stringify(header)).toString("base64url"),
    signature: "A".repeat(86),
  };
  const order = {
    port,
    name: short("instance"),
    txt: { note: short("txt") },
    card: { ...card, signatures: [signature] },
  };
  return { order, texts };
}
