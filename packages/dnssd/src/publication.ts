// What publishing on the link and registering in a zone have in common.
import { optionChecks, type Referenced } from "@earshot/async-primitives";
import { type HostOptions, MdnsError } from "@earshot/mdns";
import { invalid } from "./names.ts";
import type { NetworkOptions } from "./network.ts";
import type { ServiceDescription } from "./service-records.ts";
import { copyOfTxt, isRaw, type Txt } from "./txt.ts";

/** The options of `publish`. */
export interface PublishOptions extends NetworkOptions, Omit<ServiceDescription, "name" | "host" | "domain"> {
  /** Any text of up to 63 bytes without control characters. The default is the machine's name. */
  readonly name?: string;
  /** The host name to answer for and point at. The default is one of our own. One outside `local` is only pointed at. */
  readonly host?: string;
  /** Another machine's addresses, to publish on its behalf. Empty, if `host` answers for itself. */
  readonly addresses?: readonly string[];
  /** Which of this machine's addresses to tell, each on its own link. A link that has none of them is left out. */
  readonly ownAddresses?: HostOptions["ownAddresses"];
  /** False announces at once, for a name that is known to be free. A later conflict is still settled. */
  readonly probe?: boolean;
  /** What to do when the name, or a chosen `host`, is taken. The default is to rename, as in `Printer (2)`. */
  readonly onConflict?: "rename" | "fail";
  /** The name was taken, at the start or later, and this one has been won in its place. */
  readonly onRename?: (name: string) => void;
  /** With `onConflict: "fail"`: the name was lost after it had been won, and the service is withdrawn. */
  readonly onLost?: (error: MdnsError) => void;
  /** The default is `local`, which is the link. The service is registered in any other by DNS UPDATE (RFC 2136). */
  readonly domain?: string;
  /** For such a domain: its zone's primary server, as `address` or `address:port`. The first that answers is used. */
  readonly servers?: readonly string[];
  /** For such a domain: the key that signs the updates. */
  readonly tsig?: TsigKey | TsigSource;
  /** For such a domain: an update failed. The default is the `earshot:trouble` channel. */
  readonly onError?: (error: MdnsError) => void;
}

/** A key for DNS updates, from `tsigKey`. Its secret cannot be read or printed. */
export interface TsigKey {
  readonly name: string;
  readonly algorithm: string;
}

/** The text of a key file, or a key's fields with the secret in base64. The default algorithm is `hmac-sha256`. */
export type TsigSource =
  string | Uint8Array | { readonly name: string; readonly algorithm?: string; readonly secret: string };

export type Changes = Partial<Pick<ServiceDescription, "port" | "txt" | "subtypes">>;

/** A published service. Its fields follow renames and updates. */
export interface Publication extends AsyncDisposable, Referenced {
  readonly name: string;
  readonly type: string;
  readonly host: string;
  readonly port: number;
  readonly txt: Readonly<Record<string, Txt[string] | undefined>>;
  readonly subtypes: readonly string[];
  /** Announces another port, or replaces the whole TXT record or list of subtypes. */
  update(changes: Changes): void;
  /** Sends the service's records and its host's again, unasked. */
  announce(): void;
  /** Withdraws the service, and resolves once the goodbyes have left. */
  close(): Promise<void>;
}

export function taken(name: string, where = "on this network"): MdnsError {
  const message = `${JSON.stringify(name)} is taken ${where}. Choose another name, or allow renaming.`;
  return new MdnsError("name-conflict", message);
}

/** What the caller does with its objects afterwards changes nothing. */
export function copyOf<Service extends Changes>(service: Service): Service {
  const txt = isRaw(service.txt)
    ? service.txt.map((string) => new Uint8Array(string))
    : copyOfTxt(service.txt);
  return { ...service, txt, subtypes: [...(service.subtypes ?? [])] };
}

export function checkChanges(changes: Changes): void {
  optionChecks(invalid).checkEveryOption("update", changes, {
    port: "other",
    txt: "other",
    subtypes: "other",
  });
}
