import type { LanProcess, Sandbox } from "@earshot/checker";

/** Lets anyone own and call anything, and never changes user, which a user namespace forbids. */
const BUS_CONFIG = `<busconfig>
  <listen>unix:path=/run/dbus/system_bus_socket</listen>
  <auth>EXTERNAL</auth>
  <policy context="default">
    <allow user="*"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
  </policy>
  <limit name="max_connections_per_user">4096</limit>
  <limit name="max_replies_per_connection">4096</limit>
</busconfig>`;

const buses = new WeakMap<Sandbox, Promise<void>>();

/** Starts the host's own system bus, once. */
export function startSystemBus(host: Sandbox): Promise<void> {
  const start = async (): Promise<void> => {
    await writeRunFile(host, "dbus/bus.conf", BUS_CONFIG);
    const bus = host.spawn("dbus-daemon", [
      "--config-file=/run/dbus/bus.conf",
      "--nofork",
      "--print-address",
    ]);
    await bus.waitForLine("unix:");
  };
  const started = buses.get(host) ?? start();
  buses.set(host, started);
  return started;
}

export interface AvahiOptions {
  /** More of avahi-daemon.conf, such as `"[server]\ndisallow-other-stacks=yes"`. */
  config?: string;
}

/**
 * Starts avahi-daemon and waits until it owns `<host name>.local`. Then `avahi-browse`, `avahi-publish` and
 * `avahi-resolve` work on that host. The daemon logs to stderr.
 */
export async function startAvahi(host: Sandbox, { config = "" }: AvahiOptions = {}): Promise<LanProcess> {
  await startSystemBus(host);
  const base = "[server]\nuse-ipv6=yes\n[wide-area]\nenable-wide-area=no\n[publish]\npublish-workstation=no";
  await writeRunFile(host, "avahi.conf", `${base}\n${config}\n`);
  const flags = ["--no-drop-root", "--no-chroot", "--no-rlimits", "--file=/run/avahi.conf"];
  const daemon = host.spawn("avahi-daemon", flags);
  await daemon.waitForLine("Server startup complete", { stream: "stderr" });
  return daemon;
}

/** Writes a file under the host's private `/run`. */
export async function writeRunFile(host: Sandbox, path: string, text: string): Promise<void> {
  await host.run("sh", ["-c", 'mkdir -p "$(dirname "$0")" && cat >"$0"', `/run/${path}`], { input: text });
}
