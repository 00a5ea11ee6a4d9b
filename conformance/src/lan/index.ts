export { findTool, type LanProcess, requireTool, until } from "@earshot/checker";
export { type AvahiOptions, startAvahi, startSystemBus, writeRunFile } from "./daemons.ts";
export { dig, makeKey, runKnot, startBind, startKnotWithKey, startUnbound } from "./dns-servers.ts";
export { type Host, Lan } from "./lan.ts";
