import type { Host } from "@earshot/checker";
import { Lan, type LanProcess, makeKey, startKnotWithKey } from "@earshot/conformance/lan";
import { BIN, startProgram } from "../compile.ts";
import { atMost, type Figure, type Reading } from "../figure.ts";
import { cpuSeconds, megabytes } from "../usage.ts";

const ZONE = "example.com";
const QUERIES_PER_SECOND = 10_000;
const QUERIES = 5 * QUERIES_PER_SECOND;
const [DOMAINS, AGENTS_PER_DOMAIN] = [10, 1000];
const TIMEOUT = { timeout: 120_000 };

async function startKnot(host: Host, records: readonly string[]): Promise<LanProcess> {
  const key = await makeKey(host, "keymgr");
  return startKnotWithKey(host, { zone: ZONE, records: records.join("\n"), key });
}

async function answering(name: string, server: LanProcess, address: string, client: Host) {
  const ask = (count: number) =>
    startProgram(client, "ask-dns", address, `_ipp._tcp.${ZONE}`, QUERIES_PER_SECOND, count).waitForJson<{
      answered: number;
    }>();
  await ask(QUERIES / 2);
  const before = cpuSeconds(server);
  const { answered } = await ask(QUERIES);
  const note = answered < QUERIES ? `${QUERIES - answered} unanswered` : undefined;
  return { name, value: ((cpuSeconds(server) - before) * 1e6) / answered, note } satisfies Reading;
}

export async function proxy(): Promise<Figure[]> {
  await using lan = await Lan.create({ hosts: 4 });
  const [printer, gateway, other, client] = [lan.host(1), lan.host(2), lan.host(3), lan.host(4)];
  const earshot = (host: Host, words: string): LanProcess =>
    host.spawn(process.execPath, [BIN, ...words.split(" ")]);
  await earshot(printer, "publish Printer _ipp._tcp 631 rp=queue").waitForLine("Published");
  const proxying = earshot(gateway, `proxy --zone ${ZONE} --listen ${gateway.ipv4} --allow ${client.ipv4}`);
  await proxying.waitForLine("Answering");
  const ours = await answering("Earshot", proxying, gateway.ipv4, client);
  const knot = await startKnot(other, ["_ipp._tcp 7 PTR Printer._ipp._tcp"]);
  return [
    {
      work: "CPU for a cached proxy query, at 10,000 a second",
      unit: "µs",
      earshot: ours,
      peers: [await answering("Knot", knot, other.ipv4, client)],
      target: { text: "≤ 100 µs, all answered", isMet: ours.value <= 100 && ours.note === undefined },
    },
  ];
}

export async function fleet(): Promise<Figure[]> {
  await using lan = await Lan.create({ hosts: 2 });
  const [server, client] = [lan.host(1), lan.host(2)];
  const records = [`web 300 A ${server.ipv4}`];
  for (let domain = 0; domain < DOMAINS; domain++) {
    const type = `_a2a._tcp.site${domain}`;
    records.push(`b._dns-sd._udp 300 PTR site${domain}`);
    for (let index = 0; index < AGENTS_PER_DOMAIN; index++) {
      const number = domain * AGENTS_PER_DOMAIN + index;
      const instance = `agent-${number}.${type}`;
      records.push(
        `${type} 300 PTR ${instance}`,
        `${instance} 300 SRV 0 0 80 web`,
        `${instance} 300 TXT card=/${number}`,
      );
    }
  }
  await Promise.all([
    startKnot(server, records),
    startProgram(server, "serve-fleet", 80).waitForLine("listening"),
  ]);
  const count = DOMAINS * AGENTS_PER_DOMAIN;
  const bare = await startProgram(client, "bare-fleet", count, server.ipv4).waitForJson<{ seconds: number }>(
    undefined,
    TIMEOUT,
  );
  const listing = startProgram(client, "list-fleet", count, ZONE, server.ipv4);
  const { seconds } = await listing.waitForJson<{ seconds: number }>(undefined, TIMEOUT);
  const memory = megabytes(listing);
  const { upkeep } = await listing.waitForJson<{ upkeep: number }>((line) => "upkeep" in line, TIMEOUT);
  const loop = { name: "A bare loop of http.get", value: bare.seconds };
  return [
    atMost(2 * loop.value, "s", "10,000 agents in ten DNS domains, to the last card", seconds, [loop]),
    atMost(250, "MB", "Memory that holds them", memory),
    atMost(3, "s", "CPU to keep them for a minute", upkeep),
  ];
}
