// A HomeKit lamp whose HAP-NodeJS advertises through Earshot. Ctrl-C withdraws it.
import { EventEmitter } from "node:events";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { publish } from "earshot/dnssd";
import hap from "hap-nodejs";
import advertisers from "hap-nodejs/dist/lib/Advertiser.js";

const { createTxt, computeSetupHash } = advertisers.CiaoAdvertiser;

/** HAP-NodeJS's `Advertiser` interface. */
class EarshotAdvertiser extends EventEmitter {
  static protocolVersionService = advertisers.CiaoAdvertiser.protocolVersionService;
  #info;
  #interfaces;
  #port = 0;
  /** @type {Promise<import("earshot/dnssd").Publication> | undefined} */
  #service;

  /**
   * @param {Parameters<typeof createTxt>[0]} info
   * @param {{ interface?: string[] }} options From the accessory's `bind`: interface names or addresses.
   */
  constructor(info, options) {
    super();
    this.#info = info;
    this.#interfaces = options.interface;
  }

  /** @param {number} port */
  initPort(port) {
    this.#port = port;
  }

  async startAdvertising() {
    this.#service = publish({
      name: this.#info.displayName,
      type: "_hap._tcp",
      port: this.#port,
      txt: this.#txt(),
      interfaces: this.#interfaces,
      onRename: (name) => this.emit("updated-name", name),
    });
    await this.#service;
  }

  async updateAdvertisement() {
    (await this.#service)?.update({ txt: this.#txt() });
  }

  async destroy() {
    await (await this.#service)?.close();
  }

  #txt() {
    return createTxt(this.#info, computeSetupHash(this.#info));
  }
}

// HAP-NodeJS chooses among its own advertisers by name, so this one takes the place of its default.
Object.assign(advertisers, { CiaoAdvertiser: EarshotAdvertiser });

hap.HAPStorage.setCustomStoragePath(process.argv[2] ?? join(tmpdir(), "earshot-lamp"));
const lamp = new hap.Accessory("Lamp", hap.uuid.generate("earshot.lamp"));
lamp.addService(hap.Service.Lightbulb, "Lamp");
await lamp.publish({
  username: "17:51:07:F4:BC:8A",
  pincode: "678-90-876",
  category: 5, // a light bulb
  addIdentifyingMaterial: false,
});
process.once("SIGINT", () => lamp.unpublish());
