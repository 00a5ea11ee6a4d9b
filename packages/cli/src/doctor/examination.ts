import type { CheckOptions, Mdns } from "@earshot/a2a-profile";

/** What examining an agent takes. */
export interface Examination {
  readonly mdns: Mdns;
  /** Of the services that are examined. */
  readonly type: string;
  /** Milliseconds for each hop. */
  readonly timeout: number;
  readonly signal: AbortSignal;
  /** For `inspect`, with all of the above. */
  readonly options: CheckOptions;
}
