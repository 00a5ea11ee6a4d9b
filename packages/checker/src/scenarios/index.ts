import type { Scenario } from "../check.ts";
import { a2a } from "./a2a.ts";
import { answering } from "./answers.ts";
import { defence, strayPackets } from "./defence.ts";
import { otherDelays, sharedDelays } from "./delays.ts";
import { everyNameDenied, hostDenied, instanceDenied, otherTypeDenied } from "./denials.ts";
import { form } from "./form.ts";
import { startup } from "./startup.ts";
import { suppression } from "./suppression.ts";
import { askedEarly, tieLost, tieWon } from "./ties.ts";
import { unicast } from "./unicast.ts";
import { echo, hotPlug, lateConflict } from "./upsets.ts";

/** In the order of the report. */
export const SCENARIOS: readonly Scenario[] = [
  startup,
  askedEarly,
  instanceDenied,
  otherTypeDenied,
  hostDenied,
  everyNameDenied,
  tieWon,
  tieLost,
  lateConflict,
  hotPlug,
  answering,
  sharedDelays,
  otherDelays,
  suppression,
  echo,
  unicast,
  defence,
  strayPackets,
  form,
  a2a,
];
