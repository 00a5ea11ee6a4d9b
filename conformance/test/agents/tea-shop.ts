// Advertises a tea shop on one of the official SDKs: tea-shop.ts SDK BINDING VERSION. A line on stdin lets it finish its bill.
import { once } from "node:events";
import { sdkServer } from "@earshot/a2a-client-fixtures/sdk-server";
import { advertise, cardHandler } from "@earshot/a2a-profile";
import { cardAt, inOldShape } from "@earshot/agent-directory-fixtures/cards";

const [sdk, protocolBinding, protocolVersion] = process.argv.slice(2);
const target = { url: "http://localhost:8080/a2a", protocolBinding, protocolVersion };
const skills = [{ id: "tea", name: "Order tea", description: "Books a pot of tea", tags: ["tea"] }];
const current = cardAt("", { name: "Tea", supportedInterfaces: [target], skills });
const card = protocolVersion === "0.3" ? inOldShape(current) : current;
const server = sdkServer(sdk, target, true, once(process.stdin, "data")).use(cardHandler(card)).listen(8080);
await advertise({ server, card });
console.log("ready");
