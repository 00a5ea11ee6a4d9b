import { isIP, type Socket } from "node:net";
import { withoutZone } from "./addresses.ts";

interface TcpHandle {
  connect6(request: unknown, address: string, port: number): number;
}

/**
 * Has `connect` dial an address whose zone may be any interface's name.
 *
 * `node:net` takes `fe80::2%br_lan` for a host name, since it allows only letters, digits and `-.:` in a zone. Its
 * lookup then drops the zone, and no option passes one. libuv accepts any name, so the zone goes to the handle.
 */
export function connectWithZone<Made extends Socket>(address: string, connect: (host: string) => Made): Made {
  if (!address.includes("%") || isIP(address)) return connect(address);
  const socket = connect(withoutZone(address));
  const handle = (socket as { _handle?: TcpHandle })._handle;
  const connect6 = handle?.connect6?.bind(handle);
  if (handle && connect6) handle.connect6 = (request, _bare, port) => connect6(request, address, port);
  return socket;
}
