// Plain DNS-SD: publishes a printer, and watches it arrive, change and leave.
import { browse, publish } from "earshot/dnssd";

const printer = await publish({ name: "Printer v1.2", type: "_ipp._tcp", port: 631, txt: { paper: "full" } });

for await (const { type, service } of browse("_ipp._tcp")) {
  console.log(type, service.name, `paper=${service.txt.paper}`);
  if (service.host !== printer.host) continue;
  if (type === "removed") break;
  if (service.txt.paper === "full") printer.update({ txt: { paper: "empty" } });
  else await printer.close();
}
