// The two places where checks meet real sockets: the test LAN, and an interface of this machine.
import { spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import type { Family } from "@earshot/mdns";
import type { Scenario } from "../check.ts";
import { CheckError } from "../check-error.ts";
import { Host } from "../lan/host.ts";
import { Lan } from "../lan/lan.ts";
import { LanProcess } from "../lan/process.ts";
import { PRIVATE_SUBNETS, type Subnets } from "../lan/subnets.ts";
import { requireTool, SEARCH_PATH } from "../lan/tools.ts";
import type { PrintedLine, Stage, Subject } from "../wire.ts";
import { LiveWire } from "./live-wire.ts";

/** Starts the subject on a host. It returns at once, since the first probes are part of what is checked. */
export type Launcher = (host: Host) => Omit<Subject, "addresses" | "setCable">;

/** Adds each later line of the process to `output`, which it returns. */
export function recordOutput(running: LanProcess, output: PrintedLine[] = []): PrintedLine[] {
  running.onLine((text) => output.push({ time: Date.now(), text: stripVTControlCharacters(text) }));
  return output;
}

export function launchCommand([command, ...args]: readonly [string, ...string[]]): Launcher {
  return (host) => {
    const running = host.spawn(command, args);
    const output = recordOutput(running);
    let failure: string | undefined;
    void running.exited.then(({ code, signal }) => {
      // Status 0 may mean that it has left a daemon behind.
      if (code !== 0) failure = running.failure(`ended with ${signal ?? `status ${code}`}`).message;
    });
    return {
      get failure() {
        return failure;
      },
      get hasEnded() {
        return !running.running;
      },
      output,
      stop: () => running.kill("SIGTERM"),
    };
  };
}

function requireCapture(): void {
  if (process.platform !== "linux") {
    throw new CheckError(
      "not-linux",
      "The checker needs Linux. Run it in a virtual machine or a privileged container.",
    );
  }
  requireTool("python3");
}

/** A new LAN with the subject on its first host and the checker on the second. */
export async function openLan(
  launch: Launcher,
  family: Family,
  { singleFamily }: Scenario,
  subnets: Subnets = PRIVATE_SUBNETS,
): Promise<Stage> {
  requireCapture();
  const lan = await Lan.create(Host, { hosts: 2, families: singleFamily && [family], subnets });
  try {
    const wire = await LiveWire.open(
      (args, cwd) => lan.host(2).spawn(process.execPath, args, { cwd }),
      "eth0",
      family,
    );
    const host = lan.host(1);
    const { ipv4, ipv6, linkLocal } = host.interfaceOn(lan.link);
    const subject: Subject = Object.assign(launch(host), {
      addresses: [ipv4, ipv6, linkLocal],
      setCable: (state: "plugged" | "unplugged") => host.setCarrier(lan.link, state === "plugged"),
    });
    return { wire, subject, close: () => lan.close() };
  } catch (error) {
    await lan.close();
    throw error;
  }
}

export async function openInterface(device: string, family: Family): Promise<Stage> {
  requireCapture();
  const node = (args: readonly string[], cwd: string): LanProcess => {
    const env = { ...process.env, PATH: SEARCH_PATH };
    return new LanProcess("outpost", spawn(process.execPath, args, { env, cwd }));
  };
  const wire = await LiveWire.open(node, device, family);
  return { wire, close: () => wire.close() };
}
