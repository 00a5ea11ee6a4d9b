// What a2a-profile builds on. It is released with the profile, and is no promise to anyone else.
export { check, checkEveryOption, checkOptions, invalid } from "../arguments.ts";
export { UNKNOWN_HOST_STATUSES } from "../card/places.ts";
export { inspectHit } from "../discover.ts";
export { quote } from "../errors.ts";
export { isAddress, isThisHost, needsZone, systemScopes, withoutZone } from "../http/addresses.ts";
export { download } from "../http/download.ts";
export { connectWithZone } from "../http/zoned-connect.ts";
export { OpenAgentList } from "../list/agent-list.ts";
export { CARD_PATH, cardUrlOf, hostOf, joinHostPort, portOf, redact, targetOf } from "../location.ts";
export { type Extension, settingsFrom } from "../settings.ts";
export { checkedHit, type HitDetails } from "../sources/hit.ts";
export { isTimeout, withTimeout } from "../timeouts.ts";
