import { channel } from "node:diagnostics_channel";
import { MdnsError } from "@earshot/mdns";

/** For a failure that no call can receive. */
export function tellTrouble(error: unknown): void {
  channel("earshot:trouble").publish({ error });
}

/** A callback that throws must not stop the others, or a timer. */
export function guard(callback: () => void): void {
  try {
    callback();
  } catch (cause) {
    tellTrouble(new MdnsError("listener-failed", "A listener threw; see `cause`.", { cause }));
  }
}
