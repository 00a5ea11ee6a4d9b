import { createRequire } from "node:module";
import { emit, serve, txtEntries } from "../protocol.ts";

const require = createRequire(import.meta.url);
// It has no type declarations.
const { Advertisement, Browser, ServiceType } = require("dnssd");

interface Found {
  readonly name: string;
  readonly host: string;
  readonly port: number;
  readonly addresses: readonly string[];
  readonly txtRaw: Readonly<Record<string, Buffer | boolean | null>>;
}

function tell({ name, host, port, addresses, txtRaw }: Found): void {
  const txt = Object.entries(txtRaw).map(([key, value]) =>
    value === true ? key : `${key}=${value ? value.toString("latin1") : ""}`,
  );
  emit({ event: "found", service: { name, host, port, addresses, txt } });
}

await serve({
  version: require("dnssd/package.json").version,

  publish({ name, type, port, txt }, id) {
    const advertisement = new Advertisement(new ServiceType(type), port, {
      name,
      txt: Object.fromEntries(txtEntries(txt)),
    });
    advertisement
      .on("active", () => emit({ event: "published", id, name: advertisement.instanceName }))
      .on("error", ({ message }: Error) => emit({ event: "refused", id, reason: message }))
      .start();
    return { withdraw: () => advertisement.stop() };
  },

  browse(type) {
    new Browser(new ServiceType(type))
      .on("serviceUp", tell)
      .on("serviceChanged", tell)
      .on("serviceDown", ({ name }: Found) => emit({ event: "lost", name }))
      .start();
  },
});
