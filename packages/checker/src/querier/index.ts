import type { Scenario } from "../check.ts";
import { asking, duplicateQuestion, knownAnswers } from "./asking.ts";
import { ageing, changes } from "./caching.ts";
import { cheapDevices } from "./cheap-devices.ts";
import { oddities, pieces } from "./resolving.ts";

/** In the order of the report. */
export const QUERIER_SCENARIOS: readonly Scenario[] = [
  asking,
  knownAnswers,
  duplicateQuestion,
  ageing,
  changes,
  pieces,
  oddities,
  cheapDevices,
];
