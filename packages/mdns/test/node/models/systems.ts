// How each system's sockets behave as Node shows them. Linux was measured. The others are read from the sources
// named here, and have not been compared with a real machine.

export const LINUX = {
  platform: "linux",
  loopback: "lo",
  /** What binding, and then sending from, the group's address gives. */
  groupBind: {},
  /** IP_MULTICAST_ALL: a socket hears every interface on which any socket has joined. */
  hearsOthersMemberships: true,
  numbersZones: false,
  portHeld: "EADDRINUSE",
  /** libuv, `uv__udp_sendmsg`: ENOBUFS leaves the datagram at the head of the socket's queue, with no callback. */
  keepsJammedDatagram: true,
  stopsReadingOnError: false,
  listsTentative: ["IPv6"],
};

export const MACOS = {
  ...LINUX,
  platform: "darwin",
  loopback: "lo0",
  groupBind: { send: "EADDRNOTAVAIL" },
  /** XNU, `udp_input` and `udp6_input`: each socket's own memberships are its filter. */
  hearsOthersMemberships: false,
};

export const WINDOWS = {
  platform: "win32",
  loopback: "Loopback Pseudo-Interface 1",
  groupBind: { bind: "EADDRNOTAVAIL" },
  hearsOthersMemberships: false,
  /** libuv, `uv_ip6_addr`: `atoi` here, and `if_nametoindex` elsewhere. Either gives 0 for what it does not know. */
  numbersZones: true,
  /** Winsock's answer to SO_REUSEADDR where the holder does not share. */
  portHeld: "EACCES",
  keepsJammedDatagram: false,
  /** libuv, `uv__process_udp_recv_req`: it calls `uv_udp_recv_stop` before it reports the error. */
  stopsReadingOnError: true,
  /** libuv, `uv_interface_addresses`: it does not look at an address's DadState. */
  listsTentative: ["IPv4", "IPv6"],
};

export const SYSTEMS = [LINUX, MACOS, WINDOWS];
