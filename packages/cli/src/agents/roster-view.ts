import type { RosterEntry } from "@earshot/a2a-profile";
import type { Column } from "../terminal/layout.ts";

export function pinText({ pin }: RosterEntry): string {
  const keys = pin.kind === "key" ? [pin, ...(pin.others ?? [])] : [];
  const pinned =
    pin.kind === "card" ? `card ${pin.digest}` : `key ${keys.map((key) => key.thumbprint).join(" or ")}`;
  return pin.addresses.length > 0 ? `${pinned} at ${pin.addresses.join(", ")}` : pinned;
}

function endpointCell({ card, pin: { addresses } }: RosterEntry): string {
  const url = card.supportedInterfaces[0]?.url ?? "";
  return addresses.length > 0 ? `${url} at ${addresses.join(", ")}` : url;
}

export const ROSTER_COLUMNS: readonly Column<RosterEntry>[] = [
  { title: "ID", cell: ({ id }) => id },
  { title: "NAME", cell: ({ name }) => name },
  { title: "PIN", cell: ({ pin }) => pin.kind },
  { title: "ADMITTED", cell: ({ admittedAt }) => admittedAt.slice(0, "YYYY-MM-DD".length) },
  { title: "ENDPOINT", cell: endpointCell },
];
