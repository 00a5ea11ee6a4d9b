"""Prints "ready", then the kernel's time and the bytes of each mDNS frame of one interface and family.

Node cannot open a packet socket, and tcpdump will not run in the user namespace of a LAN made without root.
"""

import base64
import socket
import struct
import sys

ETH_P_ALL, ARPHRD_ETHER, SO_TIMESTAMP = 3, 1, 29
TIMEVAL = struct.Struct("@ll")
MDNS_PORT = (5353).to_bytes(2, "big")


def udp_offset(frame: bytes, family: str) -> "int | None":
    if family == "IPv6":
        return 54 if frame[12:14] == b"\x86\xdd" and frame[20:21] == b"\x11" else None
    if frame[12:14] != b"\x08\x00" or frame[23:24] != b"\x11":
        return None
    is_fragment = int.from_bytes(frame[20:22], "big") & 0x3FFF
    return None if is_fragment else 14 + 4 * (frame[14] & 0xF)


def capture(device: str, family: str) -> None:
    # Protocol 0 hears nothing until it is bound, so no frame of another interface slips in.
    tap = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, 0)
    tap.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMP, 1)
    tap.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
    tap.bind((device, ETH_P_ALL))
    if tap.getsockname()[3] != ARPHRD_ETHER:
        sys.exit(f"{device} is neither Ethernet nor Wi-Fi.")
    print("ready", flush=True)
    while True:
        frame, [(_, _, stamp)], _, _ = tap.recvmsg(65536, socket.CMSG_SPACE(TIMEVAL.size))
        udp = udp_offset(frame, family)
        if udp and MDNS_PORT in (frame[udp : udp + 2], frame[udp + 2 : udp + 4]):
            seconds, microseconds = TIMEVAL.unpack(stamp)
            print(seconds * 1000 + microseconds / 1000, base64.b64encode(frame).decode(), flush=True)


try:
    capture(*sys.argv[1:])
except PermissionError:
    sys.exit("Capturing on one of this machine's interfaces needs root.")
