import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { generateKey, publicKeys, signCard } from "@earshot/a2a-profile";
import { cardAt } from "@earshot/agent-directory-fixtures/cards";
import { certificateAuthority } from "@earshot/agent-directory-fixtures/certificates";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { Cluster, hasKubernetes, sliceOf } from "../src/kubernetes.ts";
import { Lan, type LanProcess, until, writeRunFile } from "../src/lan/index.ts";

const key = generateKey();
const keys = publicKeys(key);
const { ca, issue } = certificateAuthority();
const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const signed = (url) => signCard(cardAt(url), key).card;
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });
const TERMINATING = { ready: false, serving: true, terminating: true };
const ACCOUNT = "secrets/kubernetes.io/serviceaccount";

describe.skipIf(!hasKubernetes)("on a real API server, with no kubelet", { timeout: 240_000 }, () => {
  let lan: Lan;
  let cluster: Cluster;
  let node: LanProcess;
  let nextPod = 10;

  beforeAll(async () => {
    lan = await Lan.create({ hosts: 3 });
    node = lan.host(2).node(new URL("kubernetes/pods.ts", import.meta.url));
    cluster = await Cluster.start(lan.host(1));
  });
  afterAll(() => lan.close());

  async function startPod(name, card, { port = 8080, tls = undefined } = {}) {
    const { ipv4, ipv6 } = lan.link.addresses(nextPod++);
    await lan.host(2).ip(`address add ${ipv4}/24 dev eth0`, `address add ${ipv6}/64 dev eth0 nodad`);
    const from = node.lines.length;
    node.writeLine(JSON.stringify({ name, addresses: [ipv4, ipv6], port, card, tls }));
    await node.waitForLine(`${name} started.`, { from });
    return { name, address: ipv4, ipv6, place: `${ipv4}:${port}` };
  }

  async function startPods(names, card, options = {}) {
    const pods = [];
    for (const name of names) pods.push(await startPod(name, card, options));
    return pods;
  }

  async function kill({ name }) {
    const from = node.lines.length;
    node.writeLine(JSON.stringify({ name }));
    await node.waitForLine(`${name} killed.`, { from });
  }

  const addNamespace = (name) => cluster.kubectl(`create namespace ${name}`);
  const putSlice = (...slice: Parameters<typeof sliceOf>) => cluster.apply(sliceOf(...slice));

  function startCaller(namespace, more = {}) {
    const { server, token } = cluster;
    const options = { cluster: { server, token, ca: cluster.ca, namespace }, keys, ca, ...more };
    const program = lan
      .host(3)
      .node(new URL("kubernetes/caller.ts", import.meta.url), [JSON.stringify(options)]);
    onTestFinished(async () => void (await program.close()));
    const ask = async (command, given = {}) => {
      const from = program.lines.length;
      program.writeLine(JSON.stringify({ command, ...given }));
      return (await program.waitForJson<{ result }>(undefined, { from, timeout: 120_000 })).result;
    };
    const sees = (pods) =>
      eventually(async () => expect(await ask("places")).toEqual([pods.map(({ place }) => place).sort()]));
    return { ask, sees };
  }

  /** As the kubelet mounts it. /var/run is the host's own /run. */
  async function mountAccount(namespace, account) {
    const files = {
      namespace,
      token: await cluster.kubectl(`create token ${account} --namespace=${namespace}`),
      "ca.crt": cluster.ca,
    };
    for (const [name, text] of Object.entries(files))
      await writeRunFile(lan.host(3), `${ACCOUNT}/${name}`, text);
  }

  test("three pods behind one signed card share the calls, and a deploy during which the API server dies fails none", async () => {
    await addNamespace("deploy");
    const card = signed("http://desk.deploy.svc.cluster.local/a2a");
    const write = (pods) => putSlice("deploy", "desk-1", pods);
    let pods = await startPods(["a", "b", "c"], card);
    await write(pods);
    const { ask, sees } = startCaller("deploy");
    await sees(pods);

    const counts = await ask("calls", { total: 3000 });
    expect(Object.keys(counts).sort()).toEqual(["a", "b", "c"]);
    const shares = Object.values<number>(counts);
    expect(Math.min(...shares)).toBeGreaterThanOrEqual(0.9 * Math.max(...shares));
    expect(await ask("published")).toEqual(
      Object.fromEntries(pods.map(({ name, place }) => [`${place} answered`, counts[name]])),
    );
    expect(await ask("calls", { total: 30, withSdk: true })).toEqual({ a: 10, b: 10, c: 10 });

    const homes = await ask("open", { kind: "own", total: 3 });
    expect(await ask("goOn", { kind: "own" })).toEqual(homes);
    expect((await ask("open", { kind: "shared", total: 3 })).sort()).toEqual(["a", "b", "c"]);
    await ask("startLoad");
    for (const name of ["d", "e", "f"]) {
      const [old, ...rest] = pods;
      pods = [...rest, await startPod(name, card)];
      await write([...pods, { ...old, conditions: TERMINATING }]);
      await sees(pods);
      // The manifest's preStop.
      await sleep(1000);
      expect(await ask("goOn", { kind: "own" })).toContain(old.name);
      await kill(old);
      await write(pods);
      if (name !== "d") continue;
      await cluster.killApiServer();
      await eventually(async () => expect((await ask("errors"))[0]).toMatchObject({ code: "connection" }));
      await sees(pods);
      await cluster.startApiServer();
    }
    expect(Object.keys(await ask("stopLoad")).sort()).toEqual([..."abcdef"]);
    for (const pod of await ask("goOn", { kind: "shared" })) expect(pod).toMatch(/^[def]$/);
    expect(await ask("goOn", { kind: "own" })).toEqual(Array(3).fill("failed: gone"));
  });

  test("a dual-stack pod is one place, and a pod with IPv6 alone is another", async () => {
    await addNamespace("families");
    const [both, six] = await startPods(["both", "six"], signed("http://desk/a2a"));
    await putSlice("families", "desk-4", [both]);
    await putSlice(
      "families",
      "desk-6",
      [both, six].map((pod) => ({ ...pod, address: pod.ipv6 })),
    );
    const { ask } = startCaller("families");
    await eventually(async () => expect((await ask("places"))[0]).toHaveLength(2));
    expect(await ask("places")).toEqual([expect.arrayContaining([`[${six.ipv6}]:8080`])]);
    expect(await ask("calls", { total: 20 })).toEqual({ both: 10, six: 10 });
  });

  test.each([
    ["short", "desk.short.svc"],
    ["full", "desk.full.svc.cluster.local"],
  ])(
    "pods with TLS are called under the %s name on their certificate, and one with another name is not",
    async (namespace, host) => {
      await addNamespace(namespace);
      const card = signed(`https://${host}/a2a`);
      const pods = await startPods([`${namespace}1`, `${namespace}2`], card, {
        port: 9443,
        tls: issue(host),
      });
      const stranger = await startPod(`${namespace}3`, card, { port: 9443, tls: issue("other.example") });
      const ports = [
        { name: "metrics", port: 9090 },
        { name: "a2a", port: 9443, appProtocol: "https" },
      ];
      await putSlice(namespace, "desk-1", [...pods, stranger], ports);
      const { ask } = startCaller(namespace);
      await eventually(async () =>
        expect(await ask("places")).toContainEqual(pods.map(({ place }) => place)),
      );
      expect(await ask("calls", { total: 20 })).toEqual({ [pods[0].name]: 10, [pods[1].name]: 10 });
    },
  );

  test.each(["denied", "*"])("the Role that a 403 prints for %s is all that is missing", async (scope) => {
    const namespace = scope === "*" ? "everywhere" : scope;
    await addNamespace(namespace);
    await cluster.kubectl(`create serviceaccount bot --namespace=${namespace}`);
    await mountAccount(namespace, "bot");
    const pod = await startPod(namespace, signed(`http://desk.${namespace}:8080/a2a`));
    await putSlice(namespace, "desk-1", [pod]);
    const { ask } = startCaller(undefined, {
      cluster: { server: cluster.server, namespace: scope === "*" ? scope : undefined },
    });
    const refusal = await until("the refusal", async () => (await ask("errors"))[0]);
    expect(refusal).toMatchObject({ code: "http-status", status: 403 });
    for (const words of refusal.message.split(/(?: &&)? kubectl /).slice(1)) await cluster.kubectl(words);
    await eventually(async () => expect(await ask("places")).toContainEqual([pod.place]));
  });

  test("the token's file is read again when it has been replaced", async () => {
    await addNamespace("rotation");
    const pod = await startPod("rotation", signed("http://desk/a2a"));
    await putSlice("rotation", "desk-1", [pod]);
    const files = { namespace: "rotation", token: "expired", "ca.crt": cluster.ca };
    for (const [name, text] of Object.entries(files))
      await writeRunFile(lan.host(3), `${ACCOUNT}/${name}`, text);
    const { ask, sees } = startCaller(undefined, { cluster: { server: cluster.server } });
    await eventually(async () => expect((await ask("errors"))[0]).toMatchObject({ status: 401 }));
    await writeRunFile(lan.host(3), `${ACCOUNT}/token`, cluster.token);
    await sees([pod]);
  });

  test("the example's manifest, through Kubernetes' own controllers, leads its caller and the command to each pod", async () => {
    await addNamespace("shop");
    cluster.startControllers();
    await cluster.apply({ apiVersion: "v1", kind: "Node", metadata: { name: "h2" } });
    await cluster.kubectl("apply --filename=-", readFileSync(path("../../examples/kubernetes.yaml"), "utf8"));
    const names = await until("three pods", async () => {
      const { items } = JSON.parse(await cluster.kubectl("get pods --namespace=shop --output=json"));
      return items.length === 3 && items.map(({ metadata }) => metadata.name);
    });
    for (const { name, address } of await startPods(names, signed("http://desk.shop.svc/a2a"))) {
      // What the scheduler and the kubelet would do.
      const binding = { apiVersion: "v1", kind: "Binding", metadata: { name }, target: { name: "h2" } };
      await cluster.kubectl("create --namespace=shop --filename=-", JSON.stringify(binding));
      const status = { phase: "Running", podIP: address, conditions: [{ type: "Ready", status: "True" }] };
      await cluster.kubectl(
        `patch pod ${name} --namespace=shop --subresource=status --patch=${JSON.stringify({ status })}`,
      );
    }
    await mountAccount("shop", "caller");
    await writeRunFile(lan.host(3), "keys.json", JSON.stringify(keys));
    const run = async (...words) => (await lan.host(3).run(process.execPath, words)).stdout;
    const flags = ["--no-link", "--keys", "/run/keys.json", "--kubernetes", "a2a=true", "--api-server"];
    const conditions = "get endpointslices --namespace=shop --output=jsonpath={..conditions.ready}";
    await eventually(async () => expect(await cluster.kubectl(conditions)).toBe("true true true"));
    const listed = await run(path("../../dist/cli/bin.js"), "list", "--json", ...flags, cluster.server);
    expect(JSON.parse(listed)).toMatchObject([{ name: "Returns", admitted: true }]);
    const replies = await run(path("../../examples/kubernetes-caller.js"), "/run/keys.json", cluster.server);
    expect(replies.match(/^[^:]+/gm).sort()).toEqual(names.sort());
  });
});
