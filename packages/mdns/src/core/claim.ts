import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { Scheduled } from "./deadlines.ts";
import type { Scope } from "./scope.ts";

export interface ClaimSpec {
  /** Those with `cacheFlush` are unique, and their names are ours alone; the others are shared. */
  readonly records: readonly ResourceRecord[];
  /** A name that gets, on each link, those of the link's own addresses that a scope tells (RFC 6762 6.2). */
  readonly host?: { readonly name: Name; readonly ttl: number; readonly scopes: readonly Scope[] };
  /** The claim is made on every link that one of these covers. */
  readonly scopes: readonly Scope[];
  /** The claims that the process's other stacks make for the same name. What they say is no conflict. */
  readonly twins?: () => readonly Claim[];
  /**
   * Given for a name that all of the machine's processes share; says whether an address is the machine's just now.
   * What they say is no conflict, even if they see a new address first, and none says goodbye for the others.
   */
  readonly isOfMachine?: ((address: string) => boolean) | undefined;
  readonly probe: boolean;
}

/** Records that are won, announced and withdrawn together, on every link. */
export class Claim extends Scheduled {
  spec: ClaimSpec;
  isAnnounced = false;
  /** When the present run of lost names began. */
  contestedSince: number | undefined;
  readonly recentUpdates: number[] = [];
  deferredSpec: ClaimSpec | undefined;

  constructor(spec: ClaimSpec) {
    super();
    this.spec = spec;
  }
}
