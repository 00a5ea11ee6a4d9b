export type { Scenario } from "./check.ts";
export { CheckError } from "./check-error.ts";
export { devicePlan, deviceScenarios } from "./device/plan.ts";
export type { Restart } from "./device/restart.ts";
export { Host, type HostInterface } from "./lan/host.ts";
export { Lan, type LanOptions } from "./lan/lan.ts";
export type { LanProcess } from "./lan/process.ts";
export type { Sandbox, SpawnOptions } from "./lan/sandbox.ts";
export { subnetsOf } from "./lan/subnets.ts";
export { findTool, requireTool } from "./lan/tools.ts";
export { until } from "./lan/until.ts";
export { type Launcher, launchCommand, openInterface, openLan, recordOutput } from "./live/stages.ts";
export { type Entry, entriesOf, namesIn, serviceTypeOf } from "./names.ts";
export { type Conflict, Conflicts } from "./onlooker/conflicts.ts";
export { type Evidence, MOST_ROWS, type Report, Summary } from "./onlooker/summary.ts";
export { PACKET_RULES } from "./packet-rules.ts";
export { QUERIER_SCENARIOS } from "./querier/index.ts";
export { assertedIn, isProbe } from "./records.ts";
export {
  type Catalogue,
  catalogueOf,
  numbersOf,
  type Result,
  type Role,
  resultOf,
  toCapture,
  toJson,
  totalsOf,
} from "./report.ts";
export { breaksMust, DEFAULT_JOBS, type Plan, type Run, runChecks, select, type Verdict } from "./run.ts";
export { a2a } from "./scenarios/a2a.ts";
export { SCENARIOS } from "./scenarios/index.ts";
export type { PrintedLine } from "./wire.ts";
