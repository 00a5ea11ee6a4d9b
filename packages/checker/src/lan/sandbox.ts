import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { type Exit, LanProcess } from "./process.ts";
import { requireTool, SEARCH_PATH } from "./tools.ts";

export interface SpawnOptions {
  /** Added to this process's environment. */
  env?: Readonly<Record<string, string>>;
  cwd?: string;
}

export interface RunOptions extends SpawnOptions {
  input?: string;
  /** With `false`, a failing status is returned, not thrown. */
  check?: boolean;
  /** Milliseconds before the command is killed. The default is 60,000. */
  timeout?: number;
}

export interface RunResult extends Exit {
  stdout: string;
  stderr: string;
}

const NAMESPACES = ["--net", "--mount", "--uts"];

/**
 * The first process of a sandbox. It waits on a pipe from us, so it ends however we end, and the kernel
 * then kills everything else in its PID namespace and frees the interfaces and mounts.
 */
const KEEPER = `
  set -e
  mount -t tmpfs tmpfs /run
  mount -t sysfs sysfs /sys
  hostname "$1"
  sysctl -qw net.ipv6.conf.default.accept_dad=0 net.ipv6.conf.default.disable_ipv6=1
  ip link set dev lo up
  echo ready
  read -r || true
`;

export const isRoot = process.geteuid?.() === 0;

/** A set of network, mount, host-name and PID namespaces, in which commands can be run. */
export class Sandbox {
  readonly name: string;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #keeper: LanProcess;

  /** Without root, sandboxes can be wired together only if they share the user namespace of `sibling`. */
  constructor(name: string, sibling?: Sandbox) {
    for (const tool of ["unshare", "nsenter", "ip", "sysctl", "mount", "hostname"]) requireTool(tool);
    const unshare = [...NAMESPACES, "--pid", "--fork", "--kill-child", "--mount-proc"];
    const keeper = [...unshare, "bash", "-c", KEEPER, "keeper", name];
    this.name = name;
    this.#child = sibling
      ? start("nsenter", [...sibling.#enter(), "unshare", ...keeper])
      : start("unshare", isRoot ? keeper : ["--map-root-user", ...keeper]);
    this.#keeper = new LanProcess(
      `The namespaces of ${name} (they need root or user namespaces)`,
      this.#child,
    );
  }

  async ready(): Promise<void> {
    await this.#keeper.waitForLine("ready");
  }

  /** Starts a command here. It ends with the LAN at the latest. */
  spawn(command: string, args: readonly string[] = [], { env, cwd }: SpawnOptions = {}): LanProcess {
    requireTool(command);
    const enter = this.#enter(...NAMESPACES, `--pid=/proc/${this.#child.pid}/ns/pid_for_children`);
    const child = start(
      "nsenter",
      [...enter, "env", `--chdir=${cwd ?? process.cwd()}`, command, ...args],
      env,
    );
    return new LanProcess(`${this.name}: ${[command, ...args].join(" ").slice(0, 200)}`, child);
  }

  /** Runs a command here to its end, and throws with its output if it fails. */
  async run(command: string, args: readonly string[] = [], options: RunOptions = {}): Promise<RunResult> {
    const { input, check = true, timeout = 60_000 } = options;
    const running = this.spawn(command, args, options);
    running.endInput(input);
    const timer = setTimeout(() => running.close("SIGKILL"), timeout);
    const exit = await running.exited;
    clearTimeout(timer);
    if (check && exit.code !== 0) throw running.failure(`failed (${exit.signal ?? exit.code})`);
    return { ...exit, stdout: running.lines.join("\n"), stderr: running.errorLines.join("\n") };
  }

  /** Runs `ip` commands here, such as `"link set dev eth0 down"`. */
  async ip(...commands: readonly string[]): Promise<void> {
    // It stays in our PID namespace, where `netns PID` can name another sandbox.
    const child = start("nsenter", [...this.#enter("--net"), "ip", "-batch", "-"]);
    const running = new LanProcess(`${this.name}: ip ${commands.join("; ")}`, child);
    running.endInput(`${commands.join("\n")}\n`);
    if ((await running.exited).code !== 0) throw running.failure("failed");
  }

  /** What `ip … netns` calls this sandbox. */
  get netns(): string {
    return String(this.#child.pid);
  }

  /** Kills every process here at once, as a power cut would. */
  async close(): Promise<void> {
    this.#keeper.endInput();
    await this.#keeper.exited;
  }

  #enter(...namespaces: readonly string[]): string[] {
    // The id of a process that has ended could by now be that of one on the real network.
    if (!this.#keeper.running || this.#child.stdin.writableEnded) throw new Error(`${this.name} is closed`);
    const asRoot = isRoot ? [] : ["--user", "--preserve-credentials"];
    return [`--target=${this.#child.pid}`, ...asRoot, ...namespaces];
  }
}

function start(
  command: string,
  args: readonly string[],
  env: SpawnOptions["env"] = {},
): ChildProcessWithoutNullStreams {
  return spawn(command, args, { env: { ...process.env, PATH: SEARCH_PATH, ...env } });
}
