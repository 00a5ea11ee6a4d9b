export { changesSinceApproval, changeText } from "./changes.ts";
export { isSilent, shortUrl, tagsOf, txtEntries } from "./describe.ts";
export { knock } from "./knock.ts";
export { LEAST_CARD_LIFE } from "./presence.ts";
export { admitTo, entryText, lookalikesOf, placeOf } from "./roster-entries.ts";
export { serveConsole } from "./server.ts";
export { LinkHealth, SourceHealth } from "./status.ts";
