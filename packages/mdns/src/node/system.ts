import { isLinkLocal } from "../core/subnet.ts";
import type { Interface } from "./interfaces.ts";

/** All that the transport does differently from one operating system to another. */
export interface System {
  /**
   * A socket bound to the group gets no unicast, so it takes none from another responder.
   * Windows refuses such a bind, and macOS cannot send from it.
   */
  readonly bind: "group" | "wildcard";
  /** How an IPv6 zone names an interface. */
  readonly zones: "name" | "index";
}

export function systemOf(platform: string): System {
  return {
    bind: platform === "linux" || platform === "android" ? "group" : "wildcard",
    zones: platform === "win32" ? "index" : "name",
  };
}

export function zoneOf({ name, index }: Interface, system: System): string {
  return system.zones === "name" ? name : String(index);
}

/** Adds the zone to an address that needs one. */
export function withZone(address: string, on: Interface, system: System): string {
  return address.includes(":") && isLinkLocal(address) ? `${address}%${zoneOf(on, system)}` : address;
}
