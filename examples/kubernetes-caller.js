// kubernetes-caller.js KEYS [SERVER]: calls the pods of kubernetes.yaml. In a pod, it needs no SERVER.
import { readFileSync } from "node:fs";
import { discover, kubernetes, readKeys, signedBy } from "earshot";

const [keys = "keys.json", server] = process.argv.slice(2);
const agents = discover({
  // Without this line, the same program looks on the link.
  sources: [kubernetes({ labelSelector: "a2a=true", server })],
  admit: signedBy(readKeys(readFileSync(keys, "utf8"))),
});
try {
  await agents.settled();
  for (const order of [1182, 1183, 1184]) {
    const desk = await agents.conversation({ tags: ["returns"], timeout: 10_000 });
    console.log((await desk.send(`Return order ${order}.`)).text);
  }
} finally {
  await agents.close();
}
