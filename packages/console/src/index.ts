export { changesSinceApproval, changeText } from "./changes.ts";
export { shortUrl, tagsOf } from "./describe.ts";
export { knock } from "./knock.ts";
export { admitTo, entryText, lookalikesOf, placeOf } from "./roster-entries.ts";
export { serveConsole } from "./server.ts";
export { LinkHealth } from "./status.ts";
