export { Budget } from "./budget.ts";
export { type Clock, inBackground, systemClock } from "./clock.ts";
export {
  connectWithZone,
  hostOf,
  isAddress,
  isLinkLocal,
  isThisHost,
  joinHostPort,
  needsZone,
  portOf,
  ranges,
  type Scope,
  systemScopes,
  withoutZone,
} from "./hosts.ts";
export { lineOfSyntaxError } from "./json-syntax.ts";
export { type ListEvent, LiveList } from "./live-list.ts";
export { type OptionChecks, type OptionKinds, optionChecks, warnOfOption } from "./option-checks.ts";
export { ProcessHold, type Referenced } from "./process-hold.ts";
export { quote, redact, txtEntries, withoutUser } from "./shown-text.ts";
export { Aborter, onAbort, realSignal, type Signal } from "./signal.ts";
export { closest, didYouMean } from "./suggest.ts";
export {
  abortable,
  backOff,
  type Deferred,
  deferred,
  type WaitOptions,
  withDeadline,
} from "./waiting.ts";
