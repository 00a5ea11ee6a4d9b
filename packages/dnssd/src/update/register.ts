import { invalid } from "../names.ts";
import type { PublishOptions } from "../publication.ts";
import { Registration } from "./registration.ts";
import { zoneKey } from "./tsig-key.ts";

export function register(options: PublishOptions): Registration {
  if (options.tsig === undefined) throw invalid('A DNS zone needs "domain", "servers" and "tsig".');
  return new Registration(options, zoneKey(options.tsig).registryAt(options));
}
