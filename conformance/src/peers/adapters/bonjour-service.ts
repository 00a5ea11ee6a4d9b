import { createRequire } from "node:module";
import { Bonjour, type Service } from "bonjour-service";
import { bare, emit, isIpv6Only, serve, txtEntries } from "../protocol.ts";

// It hands these options to multicast-dns, though its types do not list them.
const OVER_IPV6: object = { type: "udp6", ip: "ff02::fb", interface: "::%eth0", bind: "::" };
const bonjour = new Bonjour(isIpv6Only ? OVER_IPV6 : {});

function report({ name, host, port, addresses = [], rawTxt }: Service & { rawTxt?: Buffer[] }): void {
  const txt = (rawTxt ?? []).map((string) => string.toString("latin1")).filter(Boolean);
  emit({ event: "found", service: { name, host, port, addresses, txt } });
}

await serve({
  version: createRequire(import.meta.url)("bonjour-service/package.json").version,

  publish({ name, type, port, txt, subtypes }, id) {
    const service = bonjour.publish({
      name,
      port,
      type: bare(type),
      subtypes: subtypes.map(bare),
      txt: Object.fromEntries(txtEntries(txt)),
    });
    service.on("up", () => emit({ event: "published", id, name: service.name }));
    // When the name is taken it only logs, and stops the service.
    const { stop } = service;
    service.stop = () => {
      emit({ event: "refused", id, reason: "the name is in use" });
      stop();
    };
    return { withdraw: () => stop() };
  },

  browse(type, subtype) {
    // Its browser has no option for a subtype, but puts `name` in front of the type.
    const browser = bonjour.find({ type: bare(type), ...(subtype && { name: `${subtype}._sub` }) });
    browser.on("up", report).on("txt-update", report).on("srv-update", report);
    browser.on("down", ({ name }) => emit({ event: "lost", name }));
  },
});
