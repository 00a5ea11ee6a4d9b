import type { Command } from "../command.ts";
import type { CommandTable } from "../help.ts";

/** Every command, under its heading in the help. */
const LOADERS: Record<string, Record<string, () => Promise<Command>>> = {
  Agents: {
    demo: async () => (await import("./demo.ts")).demo,
    list: async () => (await import("./list.ts")).list,
    send: async () => (await import("./send.ts")).send,
    advertise: async () => (await import("./advertise.ts")).advertise,
    inspect: async () => (await import("./inspect.ts")).inspect,
    zone: async () => (await import("./zone.ts")).zone,
  },
  Trust: {
    keygen: async () => (await import("./keygen.ts")).keygen,
    sign: async () => (await import("./sign.ts")).sign,
    admit: async () => (await import("./admit.ts")).admit,
    revoke: async () => (await import("./revoke.ts")).revoke,
    roster: async () => (await import("./roster.ts")).roster,
  },
  Operating: {
    doctor: async () => (await import("./doctor.ts")).doctor,
    console: async () => (await import("./console.ts")).operatorConsole,
  },
  "Plain DNS-SD and mDNS": {
    browse: async () => (await import("./browse.ts")).browse,
    publish: async () => (await import("./publish.ts")).publish,
    resolve: async () => (await import("./resolve.ts")).resolve,
    proxy: async () => (await import("./proxy.ts")).proxy,
  },
  Interop: {
    monitor: async () => (await import("./monitor.ts")).monitor,
    query: async () => (await import("./query.ts")).query,
    check: async () => (await import("./check.ts")).check,
  },
};

/** The command of that name, or else all of them, which doubles the time to start. */
export async function loadCommands(name = ""): Promise<CommandTable> {
  const load = Object.values(LOADERS).find((loaders) => Object.hasOwn(loaders, name))?.[name];
  if (load) return { named: [await load()] };
  const table: Record<string, Command[]> = {};
  for (const [heading, loaders] of Object.entries(LOADERS))
    table[heading] = await Promise.all(Object.values(loaders).map((each) => each()));
  return table;
}
