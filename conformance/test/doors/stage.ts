import { runKnot, until, writeRunFile } from "../../src/lan/index.ts";

export const DOMAIN = "corp.example";

const KNOT_CONFIG = `
log:
  - target: stdout
    any: info
zone:
  - domain: ${DOMAIN}
    file: /run/zone
    journal-content: none
`;

/** Knot, serving `records` under an SOA and an NS. */
export async function startKnot(host, records) {
  let serial = 0;
  const writeZone = (text) =>
    writeRunFile(
      host,
      "zone",
      `@ 5 SOA ns admin ${++serial} 60 60 60 5\n@ 5 NS ns\nns 5 A ${host.ipv4}\n${text}`,
    );
  await writeZone(records);
  const daemon = await runKnot(host, KNOT_CONFIG);
  await daemon.waitForLine("loaded, serial");
  return {
    daemon,
    async reload(text) {
      await writeZone(text);
      await host.run("knotc", ["--config", "/run/knot.conf", "--blocking", "zone-reload"]);
    },
  };
}

/** Makes `server` the system's DNS server, within the mount namespace of `host` alone. */
export async function useDnsServer(host, server) {
  await writeRunFile(host, "resolv.conf", `nameserver ${server.ipv4}\n`);
  await host.run("mount", ["--bind", "/run/resolv.conf", "/etc/resolv.conf"]);
}

/** A self-signed certificate for `DOMAIN` and the names under it. */
export async function createCertificate(host) {
  const { stdout: pem } = await host.run("openssl", [
    ..."req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -keyout /run/key.pem".split(" "),
    ...["-subj", `/CN=${DOMAIN}`, "-addext", `subjectAltName=DNS:${DOMAIN},DNS:*.${DOMAIN}`],
  ]);
  return { cert: pem, key: (await host.run("cat", ["/run/key.pem"])).stdout };
}

async function startProgram(host, name, settings) {
  await writeRunFile(host, `${name}.json`, JSON.stringify(settings));
  return host.node(new URL(`${name}.ts`, import.meta.url));
}

/** Starts `agents` or `catalogs`. */
export async function serve(host, name, settings) {
  const program = await startProgram(host, name, settings);
  await program.waitForLine("serving");
  return program;
}

export async function startClient(host, settings) {
  const program = await startProgram(host, "client", settings);
  let requests = 0;
  async function ask(command, argument = undefined) {
    const id = ++requests;
    program.writeLine(JSON.stringify([id, command, argument]));
    return JSON.parse(await program.waitForLine((line) => line.startsWith(`{"id":${id},`))).result;
  }
  return {
    ask,
    failureOf: (source) => program.waitForJson((line) => line.source?.includes(source)),
    /** The list, once `holds` is true of it. */
    listWhen: (what, holds) =>
      until(what, async () => {
        const agents = await ask("list");
        return holds(agents) && agents;
      }),
  };
}
