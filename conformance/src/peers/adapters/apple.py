"""Apple's mDNSResponder, through the client library that `dns-sd` is linked with.

The command itself cannot change a TXT record, and needs a process for each service.
"""

import os
import re
import select
import shutil
import socket
import subprocess
import time
from ctypes import CDLL, CFUNCTYPE, byref, c_char_p, c_int32, c_uint16, c_uint32, c_void_p, string_at

from protocol import emit, found, pack_txt, read_commands, unpack_txt

ADD, SHARE_CONNECTION = 0x2, 0x4000
ETH0 = socket.if_nametoindex("eth0")

linked = subprocess.check_output(["ldd", shutil.which("dns-sd")], text=True)
dnssd = CDLL(re.search(r"libdns_sd\S* => (\S+)", linked)[1])
connection = c_void_p()
callbacks = []  # ctypes frees a callback that nothing refers to.


def check(error):
    if error:
        raise OSError(f"mDNSResponder gave error {error}")


def start(function, arguments, reply_types, on_reply, interface=ETH0):
    """Starts an operation on the shared connection. `on_reply` gets the flags and then `reply_types`."""
    operation = c_void_p(connection.value)
    callback = CFUNCTYPE(None, c_void_p, c_uint32, *reply_types, c_void_p)(lambda _, *reply: on_reply(*reply[:-1]))
    callbacks.append(callback)
    check(function(byref(operation), SHARE_CONNECTION, interface, *arguments, callback, None))
    return operation


class Publication:
    def __init__(self, id, name, type, port, txt, subtypes):
        def on_reply(_flags, error, name, *_):
            if error:
                emit("refused", id=id, reason=f"error {error}")
            else:
                emit("published", id=id, name=name.decode())

        rdata = pack_txt(txt)
        service = (name.encode(), ",".join([type, *subtypes]).encode(), b"local", None, socket.htons(port))
        reply = (c_int32, c_char_p, c_char_p, c_char_p)
        # On every interface: a service tied to one is not announced again when its cable comes back.
        self.operation = start(dnssd.DNSServiceRegister, (*service, len(rdata), rdata), reply, on_reply, interface=0)

    def update(self, txt):
        rdata = pack_txt(txt)
        check(dnssd.DNSServiceUpdateRecord(self.operation, None, 0, len(rdata), rdata, 0))

    def withdraw(self):
        dnssd.DNSServiceRefDeallocate(self.operation)


class Resolution:
    """Follows one instance's SRV, TXT and addresses."""

    def __init__(self, name, type, domain):
        self.name, self.host, self.addresses = name.decode(), None, set()
        reply = (c_uint32, c_int32, c_char_p, c_char_p, c_uint16, c_uint16, c_void_p)
        self.operations = [start(dnssd.DNSServiceResolve, (name, type, domain), reply, self.on_resolved)]

    def on_resolved(self, _flags, _interface, error, _name, host, port, txt_length, txt):
        check(error)
        self.port, self.txt = socket.ntohs(port), unpack_txt(string_at(txt, txt_length))
        if host != self.host:
            self.host, self.addresses = host, set()
            reply = (c_uint32, c_int32, c_char_p, c_void_p, c_uint32)
            self.operations.append(start(dnssd.DNSServiceGetAddrInfo, (0, host), reply, self.on_address))
        self.report()

    def on_address(self, flags, _interface, error, host, sockaddr, _ttl):
        if error or host.lower() != self.host.lower():
            return
        family = c_uint16.from_address(sockaddr).value
        raw = string_at(sockaddr + 4, 4) if family == socket.AF_INET else string_at(sockaddr + 8, 16)
        (self.addresses.add if flags & ADD else self.addresses.discard)(socket.inet_ntop(family, raw))
        self.report()

    def report(self):
        if self.addresses:
            found(self.name, self.host.decode(), self.port, self.addresses, self.txt)

    def close(self):
        for operation in self.operations:
            dnssd.DNSServiceRefDeallocate(operation)
        emit("lost", name=self.name)


def browse(type, subtype):
    resolutions = {}

    def on_reply(flags, _interface, error, name, type, domain):
        check(error)
        if flags & ADD:
            resolutions[name] = Resolution(name, type, domain)
        else:
            resolutions.pop(name).close()

    question = f"{type},{subtype}" if subtype else type
    start(dnssd.DNSServiceBrowse, (question.encode(), b"local"), (c_uint32, c_int32, *[c_char_p] * 3), on_reply)


while not os.path.exists("/var/run/mdnsd"):
    time.sleep(0.02)
check(dnssd.DNSServiceCreateConnection(byref(connection)))
version, size = c_uint32(), c_uint32(4)
check(dnssd.DNSServiceGetProperty(b"DaemonVersion", byref(version), byref(size)))
emit("ready", version=f"(API {version.value // 10000})")

daemon = dnssd.DNSServiceRefSockFD(connection)
while True:
    readable, _, _ = select.select([0, daemon], [], [])
    if daemon in readable:
        check(dnssd.DNSServiceProcessResult(connection))
    if 0 in readable:
        read_commands(Publication, browse)
