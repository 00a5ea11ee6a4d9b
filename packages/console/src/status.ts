import type { AgentList, Mdns, MdnsError, Trace } from "@earshot/a2a-profile";
import type { Notice, Status } from "./protocol.ts";

const DOCTOR = '"earshot doctor" looks for the cause.';

/** What the mDNS stack can and cannot do at present. */
export class LinkHealth {
  mdns: Mdns | undefined;
  /** The stack says when trouble begins but not when it ends, so each stands until the links change. */
  readonly #trouble = new Map<string, { readonly notice: Notice; readonly links: string }>();

  report({ code, message }: MdnsError): void {
    // The links themselves show this one, and its end.
    if (code === "no-interface") return;
    const title = `The network gave trouble at ${new Date().toLocaleTimeString()}`;
    const notice = { severity: "warning", title, text: message } as const;
    this.#trouble.set(code, { notice, links: JSON.stringify(this.mdns?.links) });
  }

  /** Loopback is named only when there is nothing else. */
  get interfaces(): string[] {
    const links = this.mdns?.links ?? [];
    const outward = links.filter(({ loopback }) => !loopback);
    return (outward.length > 0 ? outward : links).map(({ name }) => name);
  }

  get notices(): Notice[] {
    if (!this.mdns) return [];
    const { links } = this.mdns;
    const now = JSON.stringify(links);
    const notices = [...this.#trouble.values()].flatMap((each) => (each.links === now ? each.notice : []));
    if (links.length === 0) {
      const text = `Nothing on the link can be heard until an interface is up with an address. ${DOCTOR}`;
      notices.push({ severity: "error", title: "No usable network interface", text });
    } else if (links.every(({ loopback }) => loopback)) {
      const text = "Only the agents on this machine can be heard.";
      notices.push({ severity: "warning", title: "Only loopback is in use", text });
    }
    return notices;
  }
}

/** Only a trace says how the sources are, and a trace weighs every agent. So none is made while all is well. */
export class SourceHealth {
  #known: Trace["sources"] | undefined;

  readonly onError = (): void => {
    this.#known = undefined;
  };

  of(agents: AgentList): Trace["sources"] {
    if (!this.#known?.every(({ error }) => error === null)) this.#known = agents.trace().sources;
    return this.#known;
  }
}

export interface Health {
  readonly link: LinkHealth;
  readonly sources: SourceHealth;
}

export function statusOf(
  agents: AgentList,
  health: Health,
  roster: { readonly path: string; readonly error: string | null },
): Status {
  const sources = health.sources.of(agents);
  const { interfaces, notices } = health.link;
  if (roster.error !== null) {
    const text = `${roster.error} Until then it admits nobody, and the file is left as it is.`;
    notices.push({ severity: "error", title: "The roster cannot be read", text });
  }
  for (const { error } of sources) {
    if (error === null) continue;
    notices.push({ severity: "warning", title: "A source is failing and will be tried again", text: error });
  }
  return {
    sources: sources.map(({ strategy, name, error }) =>
      strategy === "mdns"
        ? {
            name: `mDNS on ${interfaces.join(", ") || "no interface"}`,
            failing: !!error || !interfaces.length,
          }
        : { name, failing: error !== null },
    ),
    pending: agents.pending().length,
    rosterPath: roster.path,
    rosterReadable: roster.error === null,
    notices,
  };
}
