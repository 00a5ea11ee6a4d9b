import { onAbort } from "@earshot/async-primitives";
import { browse, type Service, type ServiceList } from "@earshot/dnssd";
import type { Hit, Source, SourceContext } from "../agent.ts";
import { AGENT_TYPE } from "../txt.ts";

/** In milliseconds. */
const LONGEST_STRETCH = 10;

/**
 * The agents that advertise `_a2a._tcp` by mDNS. It is the default source.
 *
 * @example
 * const agents = discover({ sources: [localLink(), wellKnown("agents.example.com")] });
 */
export function localLink(): Source {
  return {
    strategy: "mdns",
    run(context) {
      return followServices(
        browse(AGENT_TYPE, { mdns: context.mdns(), interfaces: context.interfaces }),
        context,
      );
    },
  };
}

/** Makes a hit of each service for as long as the run lasts, and then closes the list. */
export async function followServices(services: ServiceList, context: SourceContext): Promise<void> {
  // The list of agents is what holds the process.
  services.unref();
  const hitOf = (service: Service): Hit => ({
    id: service.id,
    service,
    reconfirm: () => services.reconfirm(service),
  });
  const stop = onAbort(context.signal, () => void services.close());
  services.ready().then(
    () => {
      // This also drops what an earlier run left.
      context.list(services.snapshot().map(hitOf));
      context.ready();
    },
    () => {}, // The loop below throws the same error.
  );
  const { clock } = context;
  let restedAt = clock.now();
  try {
    for await (const event of services) {
      if (event.type === "removed") context.remove(event.service.id, event.reason);
      else context.put(hitOf(event.service));
      if (clock.now() - restedAt < LONGEST_STRETCH) continue;
      // The application gets its turn, and meanwhile the changes to one service become one.
      await new Promise<void>((resolve) => clock.after(0, resolve));
      restedAt = clock.now();
    }
  } finally {
    stop();
  }
}
