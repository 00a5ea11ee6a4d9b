// The two places where checks meet real sockets: the test LAN, and an interface of this machine.
import { spawn } from "node:child_process";
import type { Family } from "@earshot/mdns";
import { type Host, Lan, requireTool } from "../../lan/index.ts";
import { LanProcess } from "../../lan/process.ts";
import { SEARCH_PATH } from "../../lan/tools.ts";
import type { Responder, Stage } from "../wire.ts";
import { LiveWire } from "./live-wire.ts";

/** Starts a responder on a host. It returns at once, since the first probes are part of what is checked. */
export type Launcher = (host: Host) => Pick<Responder, "failure" | "stop">;

export function launchCommand([command, ...args]: readonly [string, ...string[]], cwd: string): Launcher {
  return (host) => {
    const running = host.spawn(command, args, { cwd });
    let failure: string | undefined;
    void running.exited.then(({ code, signal }) => {
      // Status 0 may mean that it has left a daemon behind.
      if (code !== 0) failure = running.failure(`ended with ${signal ?? `status ${code}`}`).message;
    });
    return {
      get failure() {
        return failure;
      },
      stop: () => running.kill("SIGTERM"),
    };
  };
}

/** A new LAN with the responder on its first host and the checker on the second. */
export async function openLan(launch: Launcher, family: Family): Promise<Stage> {
  requireTool("python3");
  const lan = await Lan.create({ hosts: 2 });
  try {
    const wire = await LiveWire.open((file, args) => lan.host(2).node(file, args), "eth0", family);
    const host = lan.host(1);
    const { ipv4, ipv6, linkLocal } = host.interfaceOn(lan.link);
    const launched = launch(host);
    const responder: Responder = {
      addresses: [ipv4, ipv6, linkLocal],
      get failure() {
        return launched.failure;
      },
      stop: () => launched.stop(),
      setCable: (state) => host.setCarrier(lan.link, state === "plugged"),
    };
    return { wire, responder, close: () => lan.close() };
  } catch (error) {
    await lan.close();
    throw error;
  }
}

export async function openInterface(device: string, family: Family): Promise<Stage> {
  requireTool("python3");
  const node = (file: string, args: readonly string[]): LanProcess => {
    const env = { ...process.env, PATH: SEARCH_PATH };
    return new LanProcess("outpost", spawn(process.execPath, [...process.execArgv, file, ...args], { env }));
  };
  const wire = await LiveWire.open(node, device, family);
  return { wire, close: () => wire.close() };
}
