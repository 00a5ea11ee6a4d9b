import type { Name } from "@earshot/dns-wire";
import { MdnsError, type RecordEvent } from "@earshot/mdns";
import { Assembler } from "./assembly/assembler.ts";
import { domainName, instanceName, LOCAL, splitAtDots, typeName } from "./names.ts";
import { checkOptions } from "./network.ts";
import { LOOK_OPTIONS, type LookOptions, openSource } from "./open-source.ts";
import type { Service, UnresolvedService } from "./service.ts";
import { decodeTxtAsSent } from "./txt.ts";

/** The options of `resolve`. */
export interface ResolveOptions extends LookOptions {
  /** In milliseconds. The default is 3000. */
  readonly timeout?: number;
  /** Waits half a second more, for the addresses of every family and link, and keeps the case of TXT keys. */
  readonly whole?: boolean;
}

/** An ordinary peer has answered by then, on every family and link. */
const ANSWER_TIME = 500;

/** Says in a sentence which record an instance lacks. */
export function describeUnresolved({ name, type, lacks, host }: UnresolvedService): string {
  const missing = {
    SRV: "no SRV record gives its host and port",
    address: `no A or AAAA record gives an address for its host, ${host}`,
    TXT: "its TXT record has not come yet",
  };
  return `${JSON.stringify(name)} (${type}) was heard, but ${missing[lacks]}.`;
}

/**
 * Finds one instance by its name, without browsing. Rejects with `not-found` when the time is up; the error's
 * `unresolved` then says what was heard of the instance, if anything was.
 *
 * @example
 * const { addresses, port, txt } = await resolve("Printer v1.2", "_ipp._tcp");
 */
export async function resolve(name: string, type: string, options: ResolveOptions = {}): Promise<Service> {
  checkOptions("resolve", options, { ...LOOK_OPTIONS, timeout: "timeout", whole: "boolean" });
  const { timeout = 3000, whole, signal } = options;
  const domain = domainName(options.domain);
  const instance = instanceName(name, typeName(type, domain));
  const split = splitAtDots(instance);
  const source = openSource(domain, options);
  const stops: (() => void)[] = [];
  const after = (time: number, callback: () => void): unknown =>
    stops.push(source.clock.after(time, callback));
  try {
    return await new Promise<Service>((found, fail) => {
      let service: Service | undefined;
      const finish = (): void => {
        if (service !== undefined) found(whole ? asSent(service, assembler) : service);
        else fail(notFound(name, type, timeout, assembler.unresolved()[0]));
      };
      const put = (latest: Service): void => {
        if (whole && service === undefined) after(ANSWER_TIME, finish);
        if (latest.id === (service ?? latest).id) service = latest;
        if (!whole) finish();
      };
      const assembler = new Assembler(source, { put, remove: () => {} });
      const follow = ({ type: change, record, interface: link }: RecordEvent): void => {
        const named = record.type === "PTR" ? record.target : record.name;
        if (change === "added" && (named.equals(instance) || split?.equals(named)))
          assembler.follow(named, link);
      };
      const ask = (asked: Name, ...types: ("PTR" | "SRV" | "TXT")[]): void => {
        try {
          for (const each of types)
            stops.push(source.listen(asked, each, follow, { hints: "ask", onClose: fail }));
        } catch (error) {
          // From a timer, as when a chosen interface has gone since the call.
          fail(error);
        }
      };
      const abort = (): void => fail(signal?.reason);
      signal?.addEventListener("abort", abort);
      stops.push(
        () => signal?.removeEventListener("abort", abort),
        () => assembler.stop(),
      );
      ask(instance, "SRV", "TXT");
      after(ANSWER_TIME, () => {
        if (service !== undefined) return;
        // Some peers split a name at its dots, against RFC 6763 4.3, and some answer only a browse.
        if (split !== undefined) ask(split, "SRV", "TXT");
        if (domain.equals(LOCAL) && assembler.unresolved().length === 0) ask(instance.parent(), "PTR");
      });
      after(timeout, finish);
      source.ready().catch(fail);
    });
  } finally {
    for (const stop of stops) stop();
    await source.close();
  }
}

function asSent(service: Service, assembler: Assembler): Service {
  const txtRecords = assembler.txtsOf(service).map(decodeTxtAsSent);
  return { ...service, txt: txtRecords[0] ?? service.txt, txtRecords };
}

function notFound(
  name: string,
  type: string,
  timeout: number,
  unresolved: UnresolvedService | undefined,
): MdnsError {
  const silence = `No ${type} service named ${JSON.stringify(name)} answered within ${timeout} ms.`;
  const error = new MdnsError("not-found", unresolved ? describeUnresolved(unresolved) : silence);
  return Object.assign(error, { unresolved });
}
