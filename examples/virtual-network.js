// Two hosts win one name on either side of a partition, and settle it once it heals. No socket is opened.
import { browse, publish } from "earshot/dnssd";
import { VirtualNetwork } from "earshot/mdns/testing";

const network = new VirtualNetwork({ seed: 7, loss: 0.1, delay: [1, 20] });
const [upstairs, downstairs, laptop] = [network.addHost(), network.addHost(), network.addHost()];

network.link.partition([upstairs]);
for (const { mdns } of [upstairs, downstairs]) {
  await network.run(publish({ name: "Printer", type: "_ipp._tcp", port: 631, mdns }));
}
network.link.heal();

const printers = browse("_ipp._tcp", { mdns: laptop.mdns });
await network.advance(3_600_000);
const names = printers.snapshot().map(({ name }) => name);
console.log(`After an hour and ${network.packets.length} packets: ${names.sort().join(", ")}`);
