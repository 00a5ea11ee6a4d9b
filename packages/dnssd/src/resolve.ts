import { MdnsError, type RecordEvent } from "@earshot/mdns";
import { Assembler } from "./assembly/assembler.ts";
import { domainName, instanceName, invalid, typeName } from "./names.ts";
import { type LookOptions, openSource } from "./open-source.ts";
import type { Service } from "./service.ts";

export interface ResolveOptions extends LookOptions {
  /** In milliseconds. The default is 3000. */
  readonly timeout?: number;
}

/**
 * Finds one instance by its name, without browsing. Rejects with `not-found` when the time is up.
 *
 * @example
 * const { addresses, port, txt } = await resolve("Printer v1.2", "_ipp._tcp");
 */
export async function resolve(name: string, type: string, options: ResolveOptions = {}): Promise<Service> {
  const { timeout = 3000, signal } = options;
  if (!(timeout >= 0)) throw invalid(`"timeout" must be 0 or more milliseconds, not ${timeout}.`);
  signal?.throwIfAborted();
  const domain = domainName(options.domain);
  const instance = instanceName(name, typeName(type, domain));
  const source = openSource(domain, options);
  const stops: (() => void)[] = [];
  try {
    return await new Promise<Service>((found, fail) => {
      const assembler = new Assembler(source, { put: found, remove: () => {} });
      const follow = (event: RecordEvent): void => {
        if (event.type === "added") assembler.follow(instance, event.interface);
      };
      const abort = (): void => fail(signal?.reason);
      const message = `No ${type} service named ${JSON.stringify(name)} answered within ${timeout} ms.`;
      signal?.addEventListener("abort", abort);
      stops.push(
        () => signal?.removeEventListener("abort", abort),
        () => assembler.stop(),
      );
      stops.push(source.listen(instance, "SRV", follow, { onClose: fail }));
      stops.push(source.listen(instance, "TXT", follow));
      stops.push(source.clock.after(timeout, () => fail(new MdnsError("not-found", message))));
      source.ready().catch(fail);
    });
  } finally {
    for (const stop of stops) stop();
    await source.close();
  }
}
