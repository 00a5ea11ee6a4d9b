import { deferred, inBackground, onAbort, systemClock } from "@earshot/async-primitives";
import { browse, type Service, type ServiceList } from "@earshot/dnssd";
import type { Hit, Source, SourceContext } from "../agent.ts";
import { AGENT_TYPE } from "../txt.ts";

/** In milliseconds. */
const LONGEST_STRETCH = 5;
/** The second query leaves after about a second, and is answered within 120 ms (RFC 6762 5.2, 6). */
const SECOND_ANSWERS = 1300;
/** Answers that are still coming are waited for, until there is such a pause or this long has passed in all. */
const [PAUSE, LONGEST_WAIT] = [300, 10_000];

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
        true,
      );
    },
  };
}

/** Makes a hit of each service for as long as the run lasts, and then closes the list. */
export async function followServices(
  services: ServiceList,
  context: SourceContext,
  isOnLink = false,
): Promise<void> {
  // The list of agents is what holds the process.
  services.unref();
  const hitOf = (service: Service): Hit => ({
    id: service.id,
    service,
    reconfirm: () => services.reconfirm(service),
  });
  const { clock } = context;
  let heardAt = clock.now();
  const stop = onAbort(context.signal, () => void services.close());
  services.ready().then(
    () => {
      // This also drops what an earlier run left.
      context.list(services.snapshot().map(hitOf));
      context.ready(isOnLink ? firstAnswers(() => heardAt, context) : undefined);
    },
    () => {}, // The loop below throws the same error.
  );
  let restedAt = clock.now();
  try {
    for await (const event of services) {
      if (event.type === "added") heardAt = clock.now();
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

async function firstAnswers(heardAt: () => number, { clock, signal }: SourceContext): Promise<void> {
  const began = clock.now();
  const left = (): number =>
    Math.min(Math.max(began + SECOND_ANSWERS, heardAt() + PAUSE), began + LONGEST_WAIT) - clock.now();
  for (let wait = left(); wait > 0 && !signal.aborted; wait = left()) {
    const { promise, resolve } = deferred<boolean>();
    // A virtual clock stands still while its user waits, and then all that will be heard has been.
    const stops = [
      clock.after(wait, () => resolve(false)),
      inBackground(systemClock).after(wait + PAUSE, () => resolve(true)),
      onAbort(signal, () => resolve(true)),
    ];
    const isOver = await promise;
    for (const stop of stops) stop();
    if (isOver) return;
  }
}
