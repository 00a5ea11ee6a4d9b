"""Avahi, through its D-Bus API: its commands can neither change a TXT record nor follow one."""

import socket

import dbus
from dbus.mainloop.glib import DBusGMainLoop
from gi.repository import GLib
from protocol import emit, found, read_commands

AVAHI = "org.freedesktop.Avahi"
ANY = -1  # Interface or protocol.
LOOPBACK = socket.if_nametoindex("lo")
ESTABLISHED, COLLISION, FAILURE = 2, 3, 4

bus = dbus.SystemBus(mainloop=DBusGMainLoop())
server = dbus.Interface(bus.get_object(AVAHI, "/"), f"{AVAHI}.Server")
# Avahi signals as soon as it has made an object, so one receiver is in place beforehand for them all.
listeners = {}


def on_signal(*args, path, signal):
    listeners.get(path, {}).get(signal, lambda *_: None)(*args)


def call(path, kind, method, signature="", *args):
    return bus.call_blocking(AVAHI, path, f"{AVAHI}.{kind}", method, signature, args)


def fail(error):
    raise error


class Publication:
    def __init__(self, id, name, type, port, txt, subtypes):
        self.id, self.name, self.type, self.port, self.txt, self.subtypes = id, name, type, port, txt, subtypes
        self.group = server.EntryGroupNew()
        listeners[self.group] = {"StateChanged": self.on_state}
        self.commit()

    def change(self, method, signature, *args):
        service = (ANY, ANY, 0, self.name, self.type, "local")
        call(self.group, "EntryGroup", method, f"iiusss{signature}", *service, *args)

    def commit(self):
        self.change("AddService", "sqaay", "", self.port, self.txt)
        for subtype in self.subtypes:
            self.change("AddServiceSubtype", "s", f"{subtype}._sub.{self.type}")
        call(self.group, "EntryGroup", "Commit")

    def on_state(self, state, error):
        if state == ESTABLISHED:
            emit("published", id=self.id, name=self.name)
        elif state == FAILURE:
            emit("refused", id=self.id, reason=error)
        elif state == COLLISION:
            # Renaming is the client's job. This is what avahi-publish does.
            self.name = server.GetAlternativeServiceName(self.name)
            call(self.group, "EntryGroup", "Reset")
            self.commit()

    def update(self, txt):
        self.txt = txt
        self.change("UpdateServiceTxt", "aay", txt)

    def withdraw(self):
        call(self.group, "EntryGroup", "Free")


def browse(type, subtype):
    resolvers = {}  # Avahi lists an instance once for each protocol: {name: {protocol: resolver}}.
    addresses = {}

    def on_resolved(_interface, protocol, name, _type, _domain, host, _family, address, port, txt, _flags):
        addresses.setdefault(name, {})[protocol] = address
        found(name, host, port, addresses[name].values(), txt)

    def on_new(interface, protocol, name, type, domain, _flags):
        # It lists a service of its own host on loopback too.
        if interface == LOOPBACK:
            return

        def on_made(resolver):
            resolvers.setdefault(name, {})[protocol] = resolver
            listeners[resolver] = {"Found": on_resolved}

        # A blocking call would wait its turn behind the daemon's packets, once for each of a thousand services.
        arguments = (interface, protocol, name, type, domain, protocol, 0)
        bus.call_async(AVAHI, "/", f"{AVAHI}.Server", "ServiceResolverNew", "iisssiu", arguments, on_made, fail)

    def on_removed(_interface, protocol, name, *_):
        if resolver := resolvers.get(name, {}).pop(protocol, None):
            del listeners[resolver]
            call(resolver, "ServiceResolver", "Free")
            if not resolvers[name]:
                emit("lost", name=name)

    browser = server.ServiceBrowserNew(ANY, ANY, f"{subtype}._sub.{type}" if subtype else type, "local", 0)
    listeners[browser] = {"ItemNew": on_new, "ItemRemove": on_removed}


bus.add_signal_receiver(on_signal, bus_name=AVAHI, path_keyword="path", member_keyword="signal", byte_arrays=True)
GLib.io_add_watch(0, GLib.IO_IN | GLib.IO_HUP, lambda *_: read_commands(Publication, browse))
emit("ready", version=server.GetVersionString().removeprefix("avahi "))
GLib.MainLoop().run()
