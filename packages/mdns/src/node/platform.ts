import { hostname } from "node:os";
import { systemClock } from "@earshot/async-primitives";
import type { Platform } from "../platform.ts";
import { paced } from "./intake.ts";
import { InterfaceScanner } from "./interface-scanner.ts";
import { systemOf } from "./system.ts";
import { NodeTransport } from "./transport.ts";

const EVENT_LOOP = {
  now: () => performance.now(),
  nextTurn: (callback: () => void) => setImmediate(callback),
};

/** The machine's own clock, host name and network interfaces. */
export const nodePlatform: Platform = {
  clock: systemClock,
  get hostname(): string {
    return hostname();
  },
  machineId() {
    const system = systemOf(process.platform);
    const macs = new InterfaceScanner(system)
      .list()
      .flatMap((each) => (system.isPrivate(each) ? [] : each.mac || []));
    // Bridges and tunnels come and go, and their addresses are locally administered.
    return macs.find((mac) => !/^.[2367abef]/i.test(mac)) ?? macs[0] ?? "";
  },
  interfaces: () => new InterfaceScanner(systemOf(process.platform)).list(),
  open: (selection, listener) =>
    new NodeTransport(systemOf(process.platform), selection, paced(listener, EVENT_LOOP)),
};
