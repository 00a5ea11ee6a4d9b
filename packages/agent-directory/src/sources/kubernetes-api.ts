// Lists and watches EndpointSlices, as "Kubernetes API Concepts" describes it. It keeps nothing between requests.
import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { hostOf, isThisHost, joinHostPort, onAbort, quote } from "@earshot/async-primitives";
import { invalid } from "../arguments.ts";
import { AgentError, errnoOf } from "../errors.ts";
import { dial } from "../http/dial.ts";
import { collect } from "../http/download.ts";
import { cutOff, decoded, exchange } from "../http/exchange.ts";
import { routeByName } from "../http/route.ts";
import { type Ca, secureContextOf } from "../http/tls.ts";
import { withTimeout } from "../timeouts.ts";
import { readRetryAfter } from "./catalog-pages.ts";
import { type Fields, fieldsOf, jsonIn, textOf } from "./fields.ts";

/** Which cluster to ask, and as whom. In a pod, all of it comes from the pod's service account. */
export interface ClusterOptions {
  /** `"*"` is every namespace. The default is the pod's own, or `default` outside a pod. */
  readonly namespace?: string;
  /** The API server's URL. */
  readonly server?: string | URL;
  /** A bearer token. A function is called before each request, as tokens expire. */
  readonly token?: string | (() => string | Promise<string>);
  /** Certificates to trust for the API server, as PEM. */
  readonly ca?: Ca;
}

export interface WatchEvent {
  readonly type: unknown;
  readonly object: Fields;
}

export const EVERY_NAMESPACE = "*";
export const DNS_LABEL = /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/;
const ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";
const SLICES_PER_PAGE = 100;
/** A slice holds at most 1,000 endpoints, and the controller puts 100 in one. */
const MOST_PAGE_BYTES = 64 * 2 ** 20;
const MOST_EVENT_BYTES = 8 * 2 ** 20;
const ANSWER_TIMEOUT = 15_000;
/** A server whose machine has died closes nothing, so a silent connection is probed. */
const KEEP_ALIVE = 10_000;
const NEWLINE = 10;

export class SliceApi {
  readonly server: string;
  readonly namespace: string;
  readonly #labelSelector: string;
  readonly #token: ClusterOptions["token"];
  readonly #ca: () => Ca | undefined | Promise<Ca>;

  constructor(labelSelector: string, { namespace, server, token, ca }: ClusterOptions) {
    const url = serverUrl(server);
    const isPod = existsSync(`${ACCOUNT}/namespace`);
    // The pod's token goes to a server of the caller's choice only if the cluster's own CA has certified that.
    const usesAccount = server === undefined || (isPod && url.protocol === "https:" && !token && !ca);
    // RFC 6750 5.3
    if (token !== undefined && url.protocol === "http:" && !isThisHost(hostOf(url)))
      throw invalid("A token leaves this machine only over https. Change `server`.");
    if (token !== undefined && typeof token !== "function") bearer(token);
    secureContextOf({ ca });
    this.server = url.origin + url.pathname.replace(/\/+$/, "");
    this.namespace = namespace ?? (isPod ? readFileSync(`${ACCOUNT}/namespace`, "utf8").trim() : "default");
    if (this.namespace !== EVERY_NAMESPACE && !DNS_LABEL.test(this.namespace))
      throw invalid(`${quote(this.namespace)} is not the name of a namespace. "*" stands for all.`);
    this.#labelSelector = labelSelector;
    this.#token = token ?? (usesAccount ? () => readAccount("token") : undefined);
    this.#ca = () => ca ?? (usesAccount ? readAccount("ca.crt") : undefined);
  }

  /** Gives each slice to `take`, and returns the version from which to watch. */
  async list(take: (slice: Fields) => void, signal: AbortSignal): Promise<string> {
    for (let next: string | undefined; ; ) {
      const response = await this.#get(
        { limit: `${SLICES_PER_PAGE}`, ...(next && { continue: next }) },
        signal,
      );
      const { items, metadata } = (await this.#read(response)) ?? {};
      const version = textOf(fieldsOf(metadata).resourceVersion);
      // Go writes an empty list as null.
      if (version === undefined || !(items === null || Array.isArray(items)))
        throw new AgentError("source-failed", `${this.server} sent no list. Is it a Kubernetes API server?`);
      for (const item of items ?? []) take(fieldsOf(item));
      next = textOf(fieldsOf(metadata).continue);
      if (next === undefined) return version;
    }
  }

  /** Resolves once the server has agreed. The events end after `seconds`, or when the connection breaks. */
  async watch(version: string, seconds: number, signal: AbortSignal): Promise<AsyncIterable<WatchEvent>> {
    const query = { resourceVersion: version, timeoutSeconds: `${seconds}` };
    const response = await this.#get({ watch: "true", allowWatchBookmarks: "true", ...query }, signal);
    // A proxy can keep a connection alive that leads nowhere.
    response.setTimeout(seconds * 1000 + ANSWER_TIMEOUT, () => response.destroy());
    return this.#events(response);
  }

  async *#events(response: IncomingMessage): AsyncGenerator<WatchEvent> {
    for await (const line of linesOf(response)) {
      const { type, object } = jsonIn(line) ?? {};
      if (type === undefined) throw new AgentError("not-json", `${this.server} sent what is no watch event.`);
      if (type === "ERROR") throw this.#refusal(Number(fieldsOf(object).code), fieldsOf(object));
      yield { type, object: fieldsOf(object) };
    }
  }

  async #get(query: Record<string, string>, signal: AbortSignal): Promise<IncomingMessage> {
    const scope = this.namespace === EVERY_NAMESPACE ? "" : `/namespaces/${this.namespace}`;
    const url = new URL(`${this.server}/apis/discovery.k8s.io/v1${scope}/endpointslices`);
    url.search = String(new URLSearchParams({ labelSelector: this.#labelSelector, ...query }));
    const token = typeof this.#token === "function" ? await this.#token() : this.#token;
    const headers = {
      accept: "application/json",
      "user-agent": "earshot",
      ...(this.#token !== undefined && { authorization: bearer(token) }),
    };
    const route = routeByName({ secureContext: secureContextOf({ ca: await this.#ca() }) }, true);
    return await withTimeout(ANSWER_TIMEOUT, this.server, signal, async (deadline) => {
      const { socket } = await dial(url, route, deadline).catch((cause) => {
        if (Object(cause).code !== "connection") throw cause;
        const message = `The API server at ${url.host} cannot be reached (${errnoOf(cause)}).`;
        throw new AgentError("connection", message, { cause });
      });
      socket.setKeepAlive(true, KEEP_ALIVE);
      // The deadline is for the answer to begin. Its body lasts for as long as the caller wants it.
      const stop = onAbort(signal, () => socket.destroy());
      socket.once("close", stop);
      const outgoing = { url, method: "GET", headers, hasWorked: true };
      const response = await exchange(outgoing, { createConnection: () => socket }, deadline);
      if (response.statusCode === 200) return response;
      const error = this.#refusal(response.statusCode ?? 0, (await this.#read(response)) ?? {}, token);
      throw Object.assign(error, { retryAfter: readRetryAfter(response.headers["retry-after"]) });
    });
  }

  async #read(response: IncomingMessage): Promise<Fields | undefined> {
    const body = await collect(decoded(response), `The answer of ${this.server}`, MOST_PAGE_BYTES).catch(
      (error) => Promise.reject(cutOff(new URL(this.server), error)),
    );
    return jsonIn(body);
  }

  #refusal(status: number, { message }: Fields, token = ""): AgentError {
    const words = token ? textOf(message)?.replaceAll(token.trim(), "…") : textOf(message);
    const advice = status === 403 ? roleFor(this.namespace, token) : "";
    const text = `The API server answered ${status}${words ? `: ${quote(words)}` : ""}.${advice}`;
    return new AgentError("http-status", text, { status });
  }
}

function serverUrl(server: ClusterOptions["server"]): URL {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = "443" } = process.env;
  if (server === undefined && !host)
    throw invalid("This is not a Kubernetes pod. Name the API server, such as that of `kubectl proxy`.");
  const url = URL.parse(String(server ?? `https://${joinHostPort(host ?? "", Number(port))}`));
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search)
    throw invalid("The API server's URL starts with https:// or http://, and has no login or query.");
  return url;
}

/** Read for each request: the kubelet replaces the token every hour. */
function readAccount(file: string): Promise<string> {
  return readFile(`${ACCOUNT}/${file}`, "utf8").catch((cause) => {
    const message = `Cannot read ${ACCOUNT}/${file} (${errnoOf(cause)}). Is automountServiceAccountToken false?`;
    throw new AgentError("unreadable-file", message, { cause });
  });
}

function bearer(token: unknown): string {
  const trimmed = textOf(token)?.trim() ?? "";
  if (/^[!-~]+$/.test(trimmed)) return `Bearer ${trimmed}`;
  throw invalid("token must be a bearer token, such as `kubectl create token` prints.");
}

/** The commands that grant what the source needs. A service account's token is a JWT that names its subject. */
function roleFor(namespace: string, token: string): string {
  const { sub } = jsonIn(Buffer.from(token.split(".")[1] ?? "", "base64url")) ?? {};
  const account =
    /^system:serviceaccount:([a-z\d-]+:[a-z\d.-]+)$/.exec(textOf(sub) ?? "")?.[1] ?? "NAMESPACE:ACCOUNT";
  const [kind, scope] =
    namespace === EVERY_NAMESPACE ? ["ClusterRole", ""] : ["Role", ` --namespace=${namespace}`];
  const [role, name] = [kind.toLowerCase(), `earshot-${account.replace(":", "-")}`];
  return (
    ` It needs this ${kind}: kubectl create ${role} ${name} --verb=list,watch --resource=endpointslices.discovery.k8s.io${scope}` +
    ` && kubectl create ${role}binding ${name} --${role}=${name} --serviceaccount=${account}${scope}`
  );
}

/** The whole lines of a body. One that breaks off has simply ended, as the next watch goes on from there. */
async function* linesOf(response: IncomingMessage): AsyncGenerator<Buffer> {
  let [pieces, length]: [Buffer[], number] = [[], 0];
  try {
    for await (let chunk of decoded(response)) {
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
        if (length + end > 0) yield Buffer.concat([...pieces, chunk.subarray(0, end)]);
        [pieces, length, chunk] = [[], 0, chunk.subarray(end + 1)];
      }
      pieces.push(chunk);
      length += chunk.length;
      if (length > MOST_EVENT_BYTES) break;
    }
  } catch {
    return;
  }
  if (length > MOST_EVENT_BYTES)
    throw new AgentError("too-large", `A watch event is longer than ${MOST_EVENT_BYTES} bytes.`);
}
