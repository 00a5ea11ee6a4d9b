export type { Family, HostInterface } from "../../../packages/cli/src/lan/host.ts";
export type { HostOptions, LanOptions } from "../../../packages/cli/src/lan/lan.ts";
export type { Capture, Link } from "../../../packages/cli/src/lan/link.ts";
export type { Exit, LanProcess, LineOptions, LinePattern } from "../../../packages/cli/src/lan/process.ts";
export type { RunOptions, RunResult, SpawnOptions } from "../../../packages/cli/src/lan/sandbox.ts";
export { findTool, requireTool } from "../../../packages/cli/src/lan/tools.ts";
export { until, type WaitOptions } from "../../../packages/cli/src/lan/until.ts";
export { type AvahiOptions, startAvahi, startSystemBus, writeRunFile } from "./daemons.ts";
export { type Host, Lan } from "./lan.ts";
