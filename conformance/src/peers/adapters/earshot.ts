import { createRequire } from "node:module";
import { browse, type Family, publish, type Service, type Txt } from "@earshot/dnssd";
import { emit, type FoundService, serve, type TxtStrings, txtEntries } from "../protocol.ts";

/** Both, unless one is named as the argument. */
const families = process.argv[2] === undefined ? undefined : [process.argv[2] as Family];

function toTxt(txt: TxtStrings): Txt {
  return Object.fromEntries(txtEntries(txt));
}

function toFound({ name, host, port, addresses, txt }: Service): FoundService {
  return {
    name,
    host,
    port,
    addresses: addresses.map(({ address }) => address.replace(/%.*/, "")),
    txt: Object.entries(txt).map(([key, value]) =>
      value === true ? key : `${key}=${Buffer.from(value).toString("latin1")}`,
    ),
  };
}

await serve({
  version: createRequire(import.meta.url)("@earshot/dnssd/package.json").version,

  async publish({ txt, ...service }, id) {
    const publication = await publish({
      ...service,
      families,
      txt: toTxt(txt),
      onRename: (name) => emit({ event: "published", id, name }),
      onLost: (error) => emit({ event: "refused", id, reason: error.message }),
    });
    emit({ event: "published", id, name: publication.name });
    return { update: (txt) => publication.update({ txt: toTxt(txt) }), withdraw: () => publication.close() };
  },

  async browse(type, subtype) {
    for await (const { type: change, service } of browse(type, { families, subtype: subtype ?? undefined })) {
      emit(
        change === "removed"
          ? { event: "lost", name: service.name }
          : { event: "found", service: toFound(service) },
      );
    }
  },
});
