"""python-zeroconf, through its asyncio API."""

import asyncio
import socket

import ifaddr
import zeroconf
from protocol import emit, found, pack_txt, read_commands, unpack_txt
from zeroconf import IPVersion, ServiceInfo, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

ADDRESSES = [
    ip.ip if ip.is_IPv4 else ip.ip[0] for adapter in ifaddr.get_adapters() if adapter.name != "lo" for ip in adapter.ips
]
running = []  # asyncio holds its tasks only weakly.


def start(coroutine):
    running.append(asyncio.ensure_future(coroutine))


class Publication:
    def __init__(self, id, name, type, port, txt, subtypes):
        self.id, self.type, self.port = id, f"{type}.local.", port
        # A registration has one PTR, so an instance is listed under its type or under one subtype.
        self.listed_as = f"{subtypes[0]}._sub.{self.type}" if subtypes else self.type
        self.info = self.describe(f"{name}.{self.type}", txt)
        start(self.register())

    def describe(self, name, txt):
        host = f"{socket.gethostname()}.local."
        return ServiceInfo(self.listed_as, name, self.port, properties=pack_txt(txt), server=host, parsed_addresses=ADDRESSES)

    async def register(self):
        try:
            await stack.async_register_service(self.info, allow_name_change=True)
            emit("published", id=self.id, name=self.info.name.removesuffix(f".{self.type}"))
        except zeroconf.Error as error:
            emit("refused", id=self.id, reason=repr(error))

    def update(self, txt):
        self.info = self.describe(self.info.name, txt)
        start(stack.async_update_service(self.info))

    def withdraw(self):
        start(stack.async_unregister_service(self.info))


def browse(type, subtype):
    full_type = f"{type}.local."
    listed = set()

    async def resolve(name):
        info = AsyncServiceInfo(full_type, name)
        if await info.async_request(stack.zeroconf, 10_000) and name in listed:
            instance = name.removesuffix(f".{full_type}")
            found(instance, info.server, info.port, info.parsed_addresses(), unpack_txt(info.text))

    def on_change(name, state_change, **_):
        if state_change is ServiceStateChange.Removed:
            listed.discard(name)
            emit("lost", name=name.removesuffix(f".{full_type}"))
        else:
            listed.add(name)
            start(resolve(name))

    question = f"{subtype}._sub.{full_type}" if subtype else full_type
    running.append(AsyncServiceBrowser(stack.zeroconf, question, handlers=[on_change]))


async def main():
    global stack
    has_ipv4 = any("." in address for address in ADDRESSES)
    stack = AsyncZeroconf(ip_version=IPVersion.V4Only if has_ipv4 else IPVersion.V6Only)
    await stack.zeroconf.async_wait_for_start()
    asyncio.get_running_loop().add_reader(0, read_commands, Publication, browse)
    emit("ready", version=zeroconf.__version__)
    await asyncio.Event().wait()


asyncio.run(main())
