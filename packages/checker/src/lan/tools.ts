import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";

/** The Debian package that holds each program the LAN and its peers run. */
const PACKAGES: Readonly<Record<string, string>> = {
  "avahi-browse": "avahi-utils",
  "avahi-daemon": "avahi-daemon",
  "avahi-publish": "avahi-utils",
  "avahi-resolve": "avahi-utils",
  "dbus-daemon": "dbus",
  hostname: "hostname",
  ip: "iproute2",
  mergecap: "tshark",
  mount: "mount",
  nft: "nftables",
  nsenter: "util-linux",
  python3: "python3",
  sysctl: "procps",
  tcpdump: "tcpdump",
  tshark: "tshark",
  unshare: "util-linux",
};

/** An ordinary user's PATH often lacks the folders that hold `ip` and `nft`. */
export const SEARCH_PATH = [process.env.PATH, "/usr/sbin", "/sbin"].join(delimiter);

/** The full path of a program, or `undefined` when it is not installed. */
export function findTool(name: string, path: string = SEARCH_PATH): string | undefined {
  return path
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(isExecutable);
}

/** Throws, with the command that installs it, when `name` is a system tool that is missing. */
export function requireTool(name: string, path: string = SEARCH_PATH): void {
  const debianPackage = PACKAGES[name];
  if (debianPackage && !findTool(name, path)) {
    throw new Error(`The test LAN needs ${name}. Install it with: sudo apt-get install ${debianPackage}`);
  }
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
