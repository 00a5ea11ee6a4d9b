"""systemd-resolved, through its D-Bus API."""

import functools
import re
import socket
import time
from pathlib import Path

import dbus
from dbus.mainloop.glib import DBusGMainLoop
from gi.repository import GLib
from protocol import emit, found, read_commands

RESOLVE = "org.freedesktop.resolve1"
ETH0 = socket.if_nametoindex("eth0")
IN, PTR = 1, 12
POLL_MS = 500

bus = dbus.SystemBus(mainloop=DBusGMainLoop())
while not bus.name_has_owner(RESOLVE):
    time.sleep(0.02)
manager = dbus.Interface(bus.get_object(RESOLVE, "/org/freedesktop/resolve1"), f"{RESOLVE}.Manager")


class Publication:
    def __init__(self, id, name, type, port, txt, subtypes):
        entries = {key.decode(): value for key, _, value in (string.partition(b"=") for string in txt)}
        self.path = manager.RegisterService(f"s{id}", name.replace("%", "%%"), type, port, 0, 0, [entries] if entries else [])
        # It tells of a conflict, but not of the end of probing.
        bus.add_signal_receiver(lambda: emit("refused", id=id, reason="Conflicted"), "Conflicted", path=self.path)
        emit("published", id=id, name=name)

    def withdraw(self):
        manager.UnregisterService(self.path)


def instance_of(pointer):
    """The first label of the target of an uncompressed PTR record."""
    at = 0
    while pointer[at]:
        at += 1 + pointer[at]
    target = pointer[at + 11 :]
    return target[1 : 1 + target[0]].decode()


def browse(type, _subtype):
    """It has no standing browse, so this asks again and again. Most answers come from its cache."""
    listed, resolving = set(), set()

    def resolve(name):
        def on_service(services, txt, *_):
            _priority, _weight, port, host, addresses, _canonical = services[0]
            if name in listed:
                found(name, host, port, [socket.inet_ntop(family, raw) for _, family, raw in addresses], txt)
            resolving.discard(name)

        resolving.add(name)
        handlers = dict(reply_handler=on_service, error_handler=lambda _: resolving.discard(name))
        manager.ResolveService(ETH0, name, type, "local", socket.AF_UNSPEC, 0, byte_arrays=True, **handlers)

    def on_pointers(records=(), _flags=0):
        names = {instance_of(raw) for *_, raw in records}
        for name in listed - names:
            emit("lost", name=name)
        listed.intersection_update(names)
        listed.update(names)
        for name in names - resolving:
            resolve(name)
        GLib.timeout_add(POLL_MS, ask)

    def ask():
        handlers = dict(reply_handler=on_pointers, error_handler=lambda _: on_pointers())
        manager.ResolveRecord(ETH0, f"{type}.local", IN, PTR, 0, byte_arrays=True, **handlers)

    ask()


def version():
    """The daemon's version is in the name of the library it has loaded."""
    pid = bus.call_blocking("org.freedesktop.DBus", "/", "org.freedesktop.DBus", "GetConnectionUnixProcessID", "s", [RESOLVE])
    return re.search(r"libsystemd-shared-(\d+)", Path(f"/proc/{pid}/maps").read_text())[1]


def on_input(*_):
    # Each registration makes it probe for all its names afresh, so mDNS goes on once the first commands are in.
    GLib.idle_add(turn_on)
    return read_commands(Publication, browse)


@functools.cache
def turn_on():
    manager.SetLinkMulticastDNS(ETH0, "yes")


GLib.io_add_watch(0, GLib.IO_IN | GLib.IO_HUP, on_input)
emit("ready", version=version())
GLib.MainLoop().run()
