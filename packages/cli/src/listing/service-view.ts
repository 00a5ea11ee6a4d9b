import { txtEntries } from "@earshot/async-primitives";
import type { Service, Txt } from "@earshot/dnssd";
import type { View } from "./feed.ts";

export function txtText(txt: Txt): string {
  return txtEntries(txt, (text) => (/[ "]/.test(text) ? JSON.stringify(text) : text)).join(" ");
}

function txtJson(txt: Txt): unknown {
  const entries = Object.entries(txt).map(([key, value]) => [
    key,
    value instanceof Uint8Array ? { base64: Buffer.from(value).toString("base64") } : value,
  ]);
  return Object.fromEntries(entries);
}

/** The address that a person would try first, and how many others there are. */
function addressSummary({ addresses }: Service): string {
  const preferred = addresses.find(({ address, family }) => family === "IPv4" && !address.startsWith("127."));
  const others = new Set(addresses.map(({ address }) => address)).size - 1;
  return `${(preferred ?? addresses[0])?.address}${others > 0 ? ` +${others}` : ""}`;
}

export const SERVICE_VIEW: View<Service> = {
  noun: "service",
  key: "service",
  columns: [
    { title: "NAME", cell: ({ name }) => name },
    { title: "HOST", cell: ({ host }) => host },
    { title: "PORT", cell: ({ port }) => String(port) },
    { title: "ADDRESS", cell: addressSummary },
    { title: "TXT", cell: ({ txt }) => txtText(txt) },
  ],
  nameOf: ({ name }) => name,
  toJson: ({ name, type, host, port, addresses, txt }) => ({
    name,
    type,
    host,
    port,
    addresses: addresses.map((each) => ({ address: each.address, interface: each.interface })),
    txt: txtJson(txt),
  }),
};

export const EVERY_SERVICE_VIEW: View<Service> = {
  ...SERVICE_VIEW,
  columns: SERVICE_VIEW.columns.toSpliced(1, 0, { title: "TYPE", cell: ({ type }) => type }),
  nameOf: ({ name, type }) => `${name}  ${type}`,
};

export const SERVICE_TYPE_VIEW: View<string> = {
  noun: "service type",
  key: "serviceType",
  columns: [{ title: "TYPE", cell: (type) => type }],
  nameOf: (type) => type,
  toJson: (type) => type,
};
