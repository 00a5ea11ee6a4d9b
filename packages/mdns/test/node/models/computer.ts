import { EventEmitter } from "node:events";

const familyOf = (address) => (address.includes(":") ? "IPv6" : "IPv4");
const isGroup = (address) => /^(224\.|ff02:)/.test(address);
const isWildcard = (address) => address === "0.0.0.0" || address === "::";
const failure = (code) => Object.assign(new Error(code), { code });

/** Stands in for `node:dgram` and `os.networkInterfaces` on one of the systems in systems.ts. */
export class Computer {
  /** Each has a name, an index, a mac and cidrs, and may be `jammed`, `refuse` with a code or list `tentative` ones. */
  nics = [];
  sockets = new Set();
  /** What has left, as `{ link, from, to, port, bytes }`. */
  sent = [];
  /** Every link on which the group was ever joined or filtered, which sends IGMP or MLD there. */
  reportedOn = new Set();
  /** Whether another program holds port 5353: "shared" or "alone". */
  portHolder;
  refusesToList = false;
  #nextIndex = 1;

  constructor(system) {
    this.system = system;
    this.add(system.loopback, ["127.0.0.1/8", "::1/128"], { mac: undefined });
  }

  add(name, cidrs, traits = {}) {
    const index = this.#nextIndex++;
    const nic = { name, index, cidrs, mac: `02:00:00:00:00:0${index}`, tentative: [], ...traits };
    this.nics.push(nic);
    return nic;
  }

  networkInterfaces() {
    if (this.refusesToList) throw failure("ERR_SYSTEM_ERROR");
    const entriesOf = ({ name, index, mac = "00:00:00:00:00:00", cidrs, tentative }) =>
      cidrs.flatMap((cidr) => {
        const [address] = cidr.split("/");
        const family = familyOf(address);
        if (tentative.includes(address) && !this.system.listsTentative.includes(family)) return [];
        const scope = family === "IPv6" && { scopeid: address.startsWith("fe80:") ? index : 0 };
        return [{ address, family, cidr, mac, internal: name === this.system.loopback, ...scope }];
      });
    return Object.fromEntries(this.nics.map((nic) => [nic.name, entriesOf(nic)]));
  }

  createSocket(options) {
    return new ModelSocket(this, options);
  }

  /** A datagram comes in on an interface. Without `to` it is for the group. */
  receive(nic, bytes, { from, fromPort = 5353, to, port = 5353 }) {
    const family = familyOf(from);
    const bound = [...this.sockets].filter((each) => each.family === family && each.port === port);
    const readers = to
      ? [bound.find((each) => each.host === to) ?? bound.findLast((each) => isWildcard(each.host))]
      : bound.filter((each) => this.#hearsGroup(each, nic));
    // Node, `AddressToJS`: the zone's bytes are taken for Latin-1.
    const zone = this.system.numbersZones ? nic.index : Buffer.from(nic.name).toString("latin1");
    const address = from.startsWith("fe80:") ? `${from}%${zone}` : from;
    for (const reader of readers) reader?.deliver(bytes, { address, port: fromPort });
  }

  /** The interface that a zone or one of its addresses stands for. */
  nicAt(text) {
    const [address, zone] = text.split("%");
    if (zone === undefined)
      return this.nics.find(({ cidrs }) => cidrs.some((c) => c.startsWith(`${address}/`)));
    return this.nics.find(({ name, index }) =>
      this.system.numbersZones ? index === Number.parseInt(zone, 10) : name === zone,
    );
  }

  /** An unknown zone means the default interface, without an error. */
  selected(selector) {
    const nic = this.nicAt(selector) ?? (selector.includes("%") ? this.nics[1] : undefined);
    if (!nic) throw failure("EADDRNOTAVAIL");
    return nic;
  }

  #hearsGroup(socket, nic) {
    if (!isWildcard(socket.host) && !isGroup(socket.host)) return false;
    if (socket.shutOut.has(nic) || (socket.device ?? nic) !== nic) return false;
    const members = this.system.hearsOthersMemberships ? [...this.sockets] : [socket];
    return members.some((each) => each.family === socket.family && each.joined.has(nic));
  }
}

class ModelSocket extends EventEmitter {
  joined = new Set();
  shutOut = new Set();
  /** libuv's write queue. While it is not empty, the event loop spins. */
  unsent = [];
  #isReading = true;
  #isClosed = false;
  #outgoing;

  constructor(computer, { type, reuseAddr }) {
    super();
    Object.assign(this, { computer, reuseAddr, family: type === "udp4" ? "IPv4" : "IPv6" });
  }

  bind({ address, port }) {
    const { computer } = this;
    [this.host] = address.split("%");
    this.device = address.includes("%") ? computer.nicAt(address) : undefined;
    const code = this.#bindingFailure(address, port);
    if (!code) {
      this.port = port || 49152 + computer.sockets.size;
      computer.sockets.add(this);
    }
    queueMicrotask(() => (code ? this.emit("error", failure(code)) : this.emit("listening")));
  }

  #bindingFailure(address, port) {
    const { system, portHolder, sockets } = this.computer;
    if (isGroup(address) && system.groupBind.bind) return system.groupBind.bind;
    if (!isGroup(address) && !isWildcard(address)) {
      const nic = this.computer.nicAt(address);
      const lacksZone = address.startsWith("fe80:") && !this.device;
      if (!nic || lacksZone || nic.tentative.includes(this.host)) return "EADDRNOTAVAIL";
    }
    if (port !== 5353) return undefined;
    if (this.reuseAddr) return portHolder === "alone" ? system.portHeld : undefined;
    const isOurs = [...sockets].some((each) => each.port === port && each.family === this.family);
    return portHolder || isOurs ? "EADDRINUSE" : undefined;
  }

  addMembership(_group, selector) {
    this.#report(selector, this.joined);
  }

  addSourceSpecificMembership(_source, _group, selector) {
    this.#report(selector, this.shutOut);
  }

  #report(selector, list) {
    const nic = this.computer.selected(selector);
    list.add(nic);
    this.computer.reportedOn.add(nic.name);
  }

  setMulticastInterface(selector) {
    this.#outgoing = this.computer.selected(selector);
  }

  send(bytes, port, address, done) {
    if (this.#isClosed) throw failure("ERR_SOCKET_DGRAM_NOT_RUNNING");
    this.unsent.push({ bytes, port, address, done });
    queueMicrotask(() => this.#flush());
  }

  #flush() {
    const { computer } = this;
    while (this.unsent.length > 0) {
      const { bytes, port, address, done } = this.unsent[0];
      const nic = isGroup(address) ? this.#outgoing : this.#routeTo(address);
      if (nic?.jammed && computer.system.keepsJammedDatagram) return;
      this.unsent.shift();
      const code = nic
        ? (nic.jammed && "ENOBUFS") || nic.refuse || (isGroup(this.host) && computer.system.groupBind.send)
        : "ENETUNREACH";
      queueMicrotask(() => done(code ? failure(code) : null));
      if (code) continue;
      const from = nic.cidrs.find((cidr) => familyOf(cidr) === this.family).split("/")[0];
      computer.sent.push({ link: nic.name, from, to: address.split("%")[0], port, bytes });
      if (isGroup(address)) computer.receive(nic, bytes, { from, fromPort: this.port });
    }
  }

  /** Every subnet in these tests is told by all but the last group of its addresses. */
  #routeTo(address) {
    if (address.startsWith("fe80:")) return address.includes("%") ? this.computer.nicAt(address) : undefined;
    const subnet = address.replace(/\w+$/, "");
    return this.computer.nics.find(({ cidrs }) => cidrs.some((cidr) => cidr.startsWith(subnet)));
  }

  deliver(bytes, sender) {
    queueMicrotask(() => this.#isReading && !this.#isClosed && this.emit("message", bytes, sender));
  }

  failToRead(code) {
    if (this.computer.system.stopsReadingOnError) this.#isReading = false;
    this.emit("error", failure(code));
  }

  close(closed) {
    if (this.#isClosed) throw failure("ERR_SOCKET_DGRAM_NOT_RUNNING");
    this.#isClosed = true;
    this.computer.sockets.delete(this);
    queueMicrotask(() => {
      for (const { done } of this.unsent.splice(0)) done(failure("ECANCELED"));
      closed?.();
    });
  }

  ref() {
    return this;
  }
  unref() {
    return this;
  }
  setTTL() {}
  setMulticastTTL() {}
  setMulticastLoopback() {}
  setRecvBufferSize() {}
}
