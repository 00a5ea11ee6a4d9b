import { createRequire } from "node:module";
import { getResponder } from "@homebridge/ciao";
import { bare, emit, isIpv6Only, serve, txtEntries } from "../protocol.ts";

// Left to itself it passes over veth interfaces.
const responder = getResponder({ interface: "eth0", advertiseIpv4: !isIpv6Only, advertiseIpv6: isIpv6Only });

await serve({
  version: createRequire(import.meta.url)("@homebridge/ciao/package.json").version,

  async publish({ name, type, port, txt, subtypes }, id) {
    const service = responder.createService({
      name,
      port,
      type: bare(type),
      subtypes: subtypes.map(bare),
      txt: Object.fromEntries(txtEntries(txt)),
    });
    let held = name;
    service.on("name-change", (renamed) => {
      held = renamed;
      emit({ event: "published", id, name: held });
    });
    await service.advertise();
    emit({ event: "published", id, name: held });
    return {
      update: (txt) => service.updateTxt(Object.fromEntries(txtEntries(txt))),
      withdraw: () => service.end(),
    };
  },
});
