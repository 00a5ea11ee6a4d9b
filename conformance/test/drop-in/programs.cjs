// programs.cjs LIBRARY PROGRAM: written for bonjour-service. Each prints what it saw, as one line of JSON.
const library = require(process.argv[2]);
const { once } = require("node:events");

const { Bonjour, Browser, Service } = library;
const calledBack = (start) => new Promise((resolve) => start((...values) => resolve(values[0] ?? null)));
const flagsOf = ({ activated, published, destroyed }) => ({ activated, published, destroyed });
const up = async (service) => (await once(service, "up")) && service;
const first = async (emitter, event) => (await once(emitter, event))[0];

/** bonjour-service asks only once, and Avahi keeps quiet about what it has just announced. */
function keepAsking(browser) {
  setInterval(() => browser.update(), 1000).unref();
  return browser;
}

function shapeOf(service) {
  const { name, fqdn, host, port, type, protocol, txt, rawTxt, addresses, referer } = service;
  return {
    keys: Object.keys(service).sort(),
    fields: { name, fqdn, host, port, type, protocol, addresses: [...new Set(addresses)].sort() },
    txt: Object.entries(txt),
    rawTxt: rawTxt.map((bytes) => [Buffer.isBuffer(bytes), bytes.toString("hex")]),
    referer: { ...referer, size: referer.size > 12 },
    isFresh: Math.abs(Date.now() - service.lastSeen) < 5000,
  };
}

function refusalOf(call) {
  try {
    return call();
  } catch (error) {
    return error.message;
  }
}

const PROGRAMS = {
  exports: () => ({
    keys: Object.keys(library).sort(),
    isTheClass: [library === Bonjour, library.default === Bonjour],
  }),

  refusals: (bonjour) =>
    ["name", "type", "port"].map((key) =>
      refusalOf(() => bonjour.publish({ name: "A", type: "http", port: 80, [key]: undefined })),
    ),

  async lifeCycle(bonjour) {
    const config = {
      name: "Wiki v1.2",
      type: "osc",
      protocol: "udp",
      port: 80,
      subtypes: ["a"],
      txt: { n: 1 },
    };
    const service = bonjour.publish({ ...config, host: "wiki.local" });
    const { name, type, protocol, port, host, fqdn, subtypes, txt } = service;
    const seen = [service instanceof Service, { name, type, protocol, port, host, fqdn, subtypes, txt }];
    seen.push(service.records().map(({ ttl, ...record }) => record));
    seen.push(flagsOf(service), flagsOf(await up(service)));
    seen.push(await calledBack((done) => service.stop(done)), flagsOf(service));
    service.start({ probe: false });
    seen.push(flagsOf(await up(service)));
    seen.push(await calledBack((done) => bonjour.unpublishAll(done)), flagsOf(service));
    return [...seen, await calledBack((done) => service.stop(done))];
  },

  async ownService(bonjour) {
    const txt = { Path: "/a=b", n: 0, yes: true, no: false, bytes: Buffer.from("é") };
    const browser = bonjour.find({ type: "androidtvremote2" });
    const service = bonjour.publish({
      name: "TV",
      type: "androidtvremote2",
      port: 1,
      host: "tv.local",
      txt,
      subtypes: ["a", "b"],
    });
    const found = await first(browser, "up");
    const seen = [browser instanceof Browser, shapeOf(found), found.subtypes, browser.services[0] === found];
    service.stop();
    return [...seen, (await first(browser, "down")) === found, browser.services];
  },

  async withoutIPv6(bonjour) {
    bonjour.publish({ name: "Old", type: "http", port: 80, host: "old.local", disableIPv6: true });
    return (await first(bonjour.find({ type: "http" }), "up")).addresses;
  },

  async privatePort() {
    const bonjour = new Bonjour({ ip: "127.0.0.1", port: 5454, multicast: false });
    await up(bonjour.publish({ name: "Quiet", type: "http", port: 80, host: "quiet.local" }));
    const found = await calledBack((done) => bonjour.findOne({ type: "http" }, 5000, done));
    await calledBack((done) => bonjour.destroy(done));
    return { ...shapeOf(found), referer: [found.referer.address, found.referer.family] };
  },

  nothing: (bonjour) => calledBack((done) => bonjour.findOne({ type: "none" }, 200, done)),

  // From here on, Avahi on another host has two printers.
  async filters(bonjour) {
    const names = async (config) => (await first(keepAsking(bonjour.find(config)), "up")).name;
    return Promise.all([
      names({ type: "ipp", txt: { Queue: 2 } }),
      names({ type: "ipp", txt: { Queue: "1", binary: true } }),
      names({ type: "color._sub._ipp" }),
    ]);
  },

  async everyType(bonjour) {
    const browser = keepAsking(bonjour.find());
    while (browser.services.length < 2) await once(browser, "up");
    return browser.services.map(({ fqdn }) => fqdn).sort();
  },

  async peer(bonjour) {
    const browser = keepAsking(bonjour.find({ type: "ipp", txt: { Queue: 1 } }));
    const found = await first(browser, "up");
    const shape = shapeOf(found);
    console.log("found");
    const down = await first(browser, "down");
    return [shape, down === found];
  },

  async updates(bonjour) {
    const browser = bonjour.find({ type: "http" });
    const config = { name: "Wiki", type: "http", port: 80, host: "wiki.local", txt: { v: 1 } };
    console.log(JSON.stringify(config));
    await once(browser, "up");
    const seen = [];
    for (const [event, change] of [
      ["txt-update", { txt: { v: 2 } }],
      ["srv-update", { port: 81 }],
    ]) {
      console.log(JSON.stringify(change));
      const [now, before] = await once(browser, event);
      seen.push(event, [before.port, before.txt], [now.port, now.txt], browser.services[0] === now);
    }
    return seen;
  },
};

const bonjour = new Bonjour();
Promise.resolve(PROGRAMS[process.argv[3]](bonjour)).then((seen) => {
  console.log(JSON.stringify({ seen }));
  bonjour.destroy();
});
