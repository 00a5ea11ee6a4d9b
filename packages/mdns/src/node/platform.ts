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
  interfaces: () => new InterfaceScanner(systemOf(process.platform)).list(),
  open: (selection, listener) =>
    new NodeTransport(systemOf(process.platform), selection, paced(listener, EVENT_LOOP)),
};
