import type { Host } from "@earshot/checker";
import type { LanProcess } from "../lan/index.ts";
import type { Command, FoundService, PeerEvent, ServiceToPublish, TxtStrings } from "./protocol.ts";

export type PublishOptions = Pick<ServiceToPublish, "name" | "type" | "port"> & Partial<ServiceToPublish>;

/** A service that a peer was asked to publish. The fields follow what the peer reports. */
export interface PeerPublication {
  /** The name it holds now, once it holds one. */
  name?: string;
  /** Why it is not published. */
  refusal?: string;
  /** Resolves on the first `name` or `refusal`. */
  settled(): Promise<void>;
  update(txt: TxtStrings): void;
  withdraw(): void;
}

/** A running peer, driven through its adapter. */
export class PeerSession {
  readonly host: Host;
  /** The adapter: for a library, the process that holds the stack. */
  readonly adapter: LanProcess;
  /** The process that holds the stack, where that is a daemon. */
  readonly daemon: LanProcess | undefined;
  /** What `browse` has resolved and not yet lost, by instance name. */
  readonly found = new Map<string, FoundService>();
  version = "";
  readonly #publications: PeerPublication[] = [];

  constructor(host: Host, adapter: LanProcess, daemon?: LanProcess) {
    this.host = host;
    this.adapter = adapter;
    this.daemon = daemon;
    adapter.onLine((line) => line.startsWith('{"event"') && this.#onEvent(JSON.parse(line)));
  }

  async ready(): Promise<this> {
    await this.adapter.waitForJson<PeerEvent>(({ event }) => event === "ready", { timeout: 60_000 });
    return this;
  }

  publish({ txt = [], subtypes = [], ...service }: PublishOptions): PeerPublication {
    const id = this.#publications.length;
    const mentionsIt = new RegExp(`^\\{"event": ?"\\w+", ?"id": ?${id},`);
    const publication: PeerPublication = {
      settled: async () => void (await this.adapter.waitForLine(mentionsIt, { timeout: 60_000 })),
      update: (txt) => this.#send({ do: "update", id, txt }),
      withdraw: () => this.#send({ do: "withdraw", id }),
    };
    this.#publications.push(publication);
    this.#send({ do: "publish", id, service: { ...service, txt, subtypes } });
    return publication;
  }

  /** Starts to browse and resolve into `found`. A session browses once. */
  browse(type: string, subtype: string | null = null): ReadonlyMap<string, FoundService> {
    this.#send({ do: "browse", type, subtype });
    return this.found;
  }

  #send(command: Command): void {
    this.adapter.writeLine(JSON.stringify(command));
  }

  #onEvent(event: PeerEvent): void {
    if (event.event === "ready") this.version = event.version;
    else if (event.event === "found") this.found.set(event.service.name, event.service);
    else if (event.event === "lost") this.found.delete(event.name);
    else {
      const publication = this.#publications[event.id] as PeerPublication;
      publication.name = event.event === "published" ? event.name : undefined;
      publication.refusal = event.event === "refused" ? event.reason : undefined;
    }
  }
}
