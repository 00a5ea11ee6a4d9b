import { Cluster, hasKubernetes, sliceOf } from "@earshot/conformance/kubernetes";
import { Lan } from "@earshot/conformance/lan";
import { startProgram } from "../compile.ts";
import { atMost, type Figure, median } from "../figure.ts";
import { megabytes } from "../usage.ts";

const SLICES = 50;
/** As the controller fills them. */
const PODS_PER_SLICE = 100;
const ROUNDS = 3;
const POD_RANGE = "198.19.0.0/16";

export async function kubernetesPods(): Promise<Figure[]> {
  if (!hasKubernetes) {
    console.log("Kubernetes is left out: run .ci/install-peers.");
    return [];
  }
  await using lan = await Lan.create({ hosts: 3 });
  const [node, caller] = [lan.host(2), lan.host(3)];
  await node.ip(`route add local ${POD_RANGE} dev lo`);
  await caller.ip(`route add ${POD_RANGE} via ${node.ipv4}`);
  const keys = await startProgram(node, "serve-pods", "http://desk.shop.svc/a2a").waitForLine('"keys"');
  const cluster = await Cluster.start(lan.host(1));
  await cluster.kubectl("create namespace shop");
  const podsOf = (slice: number) =>
    Array.from({ length: PODS_PER_SLICE }, (_, pod) => ({
      name: `desk-${slice}-${pod}`,
      address: `198.19.${slice}.${pod + 1}`,
    }));
  await cluster.apply(
    ...Array.from({ length: SLICES }, (_, slice) => sliceOf("shop", `desk-${slice}`, podsOf(slice))),
  );

  const { server, token, ca } = cluster;
  const options = JSON.stringify({ labelSelector: "a2a=true", namespace: "shop", server, token, ca });
  const [times, sizes]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    await using program = startProgram(caller, "list-pods", SLICES * PODS_PER_SLICE, keys, options);
    times.push((await program.waitForJson<{ seconds: number }>(undefined, { timeout: 120_000 })).seconds);
    sizes.push(megabytes(program));
  }
  return [
    atMost(15, "s", "5,000 Kubernetes endpoints, from the list to a verified card at each", median(times)),
    atMost(300, "MB", "The process that holds them", median(sizes)),
  ];
}
