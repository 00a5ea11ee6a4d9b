export { type AvahiOptions, startAvahi, startSystemBus, writeRunFile } from "./daemons.ts";
export type { Family, Host, HostInterface } from "./host.ts";
export { type HostOptions, Lan, type LanOptions } from "./lan.ts";
export type { Capture, Link } from "./link.ts";
export type { Exit, LanProcess, LineOptions, LinePattern } from "./process.ts";
export type { RunOptions, RunResult, SpawnOptions } from "./sandbox.ts";
export { findTool, requireTool } from "./tools.ts";
export { until, type WaitOptions } from "./until.ts";
