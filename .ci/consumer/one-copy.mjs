// In plain Node, `import` and `require` give the same module, and so the same shared stack.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
for (const layer of [
  "dns-wire",
  "mdns",
  "mdns/testing",
  "dnssd",
  "agent-card",
  "agent-directory",
  "a2a-profile",
  "bonjour-service",
]) {
  const imported = await import(`@earshot/${layer}`);
  const [name] = Object.keys(imported);
  assert.equal(require(`@earshot/${layer}`)[name], imported[name]);
  assert.notEqual(imported[name], undefined);
}
