export type {
  Capture,
  Exit,
  Family,
  HostInterface,
  HostOptions,
  LanOptions,
  LanProcess,
  LineOptions,
  LinePattern,
  Link,
  RunOptions,
  RunResult,
  SpawnOptions,
} from "@earshot/checker";
export { findTool, requireTool, until, type WaitOptions } from "@earshot/checker";
export { type AvahiOptions, startAvahi, startSystemBus, writeRunFile } from "./daemons.ts";
export { dig, makeKey, runKnot, startBind, startKnotWithKey, startUnbound } from "./dns-servers.ts";
export { type Host, Lan } from "./lan.ts";
