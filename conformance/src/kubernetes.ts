// A real API server on etcd. There is no kubelet, so whoever starts it says where the pods are.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { join } from "node:path";
import { findTool, type Host, type LanProcess, until, writeRunFile } from "./lan/index.ts";
import { DOWNLOADS } from "./peers/index.ts";

const FOLDER = "/run/kubernetes";
const START_TIMEOUT = 120_000;

function programOf(name: string): string | undefined {
  return findTool(name, join(DOWNLOADS, "kubernetes/bin")) ?? findTool(name);
}

export const hasKubernetes = ["etcd", "kube-apiserver", "kube-controller-manager", "kubectl"].every(
  programOf,
);

export interface PodState {
  readonly name: string;
  readonly address: string;
  readonly conditions?: { readonly ready: boolean; readonly serving: boolean; readonly terminating: boolean };
}

/** A slice of the Service `desk`, with the label `a2a=true`, as the controller would write it. */
export function sliceOf(
  namespace: string,
  name: string,
  pods: readonly PodState[],
  ports: readonly object[] = [{ name: "http", port: 8080 }],
): object {
  return {
    apiVersion: "discovery.k8s.io/v1",
    kind: "EndpointSlice",
    metadata: { name, namespace, labels: { a2a: "true", "kubernetes.io/service-name": "desk" } },
    addressType: pods[0]?.address.includes(":") ? "IPv6" : "IPv4",
    ports,
    endpoints: pods.map(
      ({ name, address, conditions = { ready: true, serving: true, terminating: false } }) => ({
        addresses: [address],
        conditions,
        targetRef: { kind: "Pod", namespace, name },
      }),
    ),
  };
}

export class Cluster {
  readonly server: string;
  /** May do anything. */
  readonly token = randomUUID();
  ca = "";
  readonly #host: Host;
  #apiServer: LanProcess | undefined;

  private constructor(host: Host) {
    this.#host = host;
    this.server = `https://${host.ipv4}:6443`;
  }

  static async start(host: Host): Promise<Cluster> {
    const cluster = new Cluster(host);
    const { server, token } = cluster;
    const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
    const files = {
      "accounts.key": String(privateKey.export({ type: "sec1", format: "pem" })),
      "tokens.csv": `${token},admin,admin,system:masters\n`,
      config: JSON.stringify({
        clusters: [{ name: "lan", cluster: { server, "certificate-authority": `${FOLDER}/apiserver.crt` } }],
        users: [{ name: "admin", user: { token } }],
        contexts: [{ name: "lan", context: { cluster: "lan", user: "admin" } }],
        "current-context": "lan",
      }),
    };
    for (const [name, text] of Object.entries(files)) await writeRunFile(host, `kubernetes/${name}`, text);
    cluster.#spawn("etcd", [`--data-dir=${FOLDER}/etcd`]);
    await cluster.startApiServer();
    cluster.ca = (await host.run("cat", [`${FOLDER}/apiserver.crt`])).stdout;
    return cluster;
  }

  async startApiServer(): Promise<void> {
    const apiServer = this.#spawn("kube-apiserver", [
      "--etcd-servers=http://127.0.0.1:2379",
      `--advertise-address=${this.#host.ipv4}`,
      `--cert-dir=${FOLDER}`,
      `--token-auth-file=${FOLDER}/tokens.csv`,
      "--authorization-mode=RBAC",
      "--service-account-issuer=https://kubernetes.default.svc",
      `--service-account-key-file=${FOLDER}/accounts.key`,
      `--service-account-signing-key-file=${FOLDER}/accounts.key`,
      "--service-cluster-ip-range=10.96.0.0/16",
    ]);
    this.#apiServer = apiServer;
    await apiServer.waitForLine("Serving securely", { stream: "stderr", timeout: START_TIMEOUT });
    const isReady = (): Promise<unknown> => this.kubectl("get --raw=/readyz").catch(() => false);
    await until("the API server", isReady, { timeout: START_TIMEOUT });
  }

  async killApiServer(): Promise<void> {
    await this.#apiServer?.close("SIGKILL");
  }

  /** Those that turn a Deployment into Pods, and ready Pods into EndpointSlices. */
  startControllers(): void {
    this.#spawn("kube-controller-manager", [
      `--kubeconfig=${FOLDER}/config`,
      "--controllers=deployment,replicaset,endpointslice,serviceaccount",
      "--leader-elect=false",
      "--secure-port=0",
    ]);
  }

  /** The words are split at spaces. */
  async kubectl(words: string, input?: string): Promise<string> {
    const own = [`--kubeconfig=${FOLDER}/config`, `--server=${this.server}`, `--cache-dir=${FOLDER}/cache`];
    return (await this.#host.run(programOf("kubectl") ?? "kubectl", [...own, ...words.split(" ")], { input }))
      .stdout;
  }

  async apply(...items: readonly object[]): Promise<void> {
    const list = JSON.stringify({ apiVersion: "v1", kind: "List", items });
    await this.kubectl("apply --server-side --validate=false --filename=-", list);
  }

  #spawn(name: string, args: readonly string[]): LanProcess {
    return this.#host.spawn(programOf(name) ?? name, args);
  }
}
