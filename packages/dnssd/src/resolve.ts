import type { Name } from "@earshot/dns-wire";
import { MdnsError, type RecordEvent } from "@earshot/mdns";
import { Assembler } from "./assembly/assembler.ts";
import { domainName, instanceName, splitAtDots, typeName } from "./names.ts";
import { checkOptions } from "./network.ts";
import { LOOK_OPTIONS, type LookOptions, openSource } from "./open-source.ts";
import type { Service } from "./service.ts";

/** The options of `resolve`. */
export interface ResolveOptions extends LookOptions {
  /** In milliseconds. The default is 3000. */
  readonly timeout?: number;
}

/** A peer that keeps a dotted name whole (RFC 6763 4.3) has answered by then. */
const TRY_SPLIT_AFTER = 500;

/**
 * Finds one instance by its name, without browsing. Rejects with `not-found` when the time is up.
 *
 * @example
 * const { addresses, port, txt } = await resolve("Printer v1.2", "_ipp._tcp");
 */
export async function resolve(name: string, type: string, options: ResolveOptions = {}): Promise<Service> {
  checkOptions("resolve", options, { ...LOOK_OPTIONS, timeout: "timeout" });
  const { timeout = 3000, signal } = options;
  const domain = domainName(options.domain);
  const instance = instanceName(name, typeName(type, domain));
  const split = splitAtDots(instance);
  const source = openSource(domain, options);
  const stops: (() => void)[] = [];
  try {
    return await new Promise<Service>((found, fail) => {
      const assembler = new Assembler(source, { put: found, remove: () => {} });
      const lookFor = (spelling: Name): void => {
        const follow = (event: RecordEvent): void => {
          if (event.type === "added") assembler.follow(spelling, event.interface);
        };
        try {
          stops.push(source.listen(spelling, "SRV", follow, { hints: "ask", onClose: fail }));
          stops.push(source.listen(spelling, "TXT", follow, { hints: "ask" }));
        } catch (error) {
          // From a timer, as when a chosen interface has gone since the call.
          fail(error);
        }
      };
      const abort = (): void => fail(signal?.reason);
      const message = `No ${type} service named ${JSON.stringify(name)} answered within ${timeout} ms.`;
      signal?.addEventListener("abort", abort);
      stops.push(
        () => signal?.removeEventListener("abort", abort),
        () => assembler.stop(),
      );
      lookFor(instance);
      if (split !== undefined) stops.push(source.clock.after(TRY_SPLIT_AFTER, () => lookFor(split)));
      stops.push(source.clock.after(timeout, () => fail(new MdnsError("not-found", message))));
      source.ready().catch(fail);
    });
  } finally {
    for (const stop of stops) stop();
    await source.close();
  }
}
