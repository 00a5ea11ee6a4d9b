// Serves the catalogs in /run/catalogs.json: the community registry on port 80, and Google's on 443.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { communityRegistry, googleRegistry } from "@earshot/agent-directory-fixtures/catalog-servers";

const { community, google, token, tls } = JSON.parse(readFileSync("/run/catalogs.json", "utf8"));
await once(createHttpServer(communityRegistry(community)).listen(80), "listening");
if (google) await once(createHttpsServer(tls, googleRegistry(google, token)).listen(443), "listening");
console.log("serving");
