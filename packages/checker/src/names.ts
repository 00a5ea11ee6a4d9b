import type { Message, Name } from "@earshot/dns-wire";

const SERVICE_TYPE = /(?:^|(?<!\\)\.)(_[^.\\]+\._(?:tcp|udp))\.local$/i;

/** `_ipp._tcp`, in lower case, for that type's own name and for its instances and subtypes. */
export function serviceTypeOf(name: Name): string | undefined {
  return SERVICE_TYPE.exec(name.toString())?.[1]?.toLowerCase();
}

/** Whether it has the form `Instance._type._tcp.local`. */
export const isInstanceName = (name: Name): boolean =>
  name.labelCount === 4 && SERVICE_TYPE.test(name.toString());

export type Entry = Message["questions"][number] | Message["answers"][number];

export function entriesOf({ questions, answers, authorities, additionals }: Message): Entry[] {
  return [...questions, ...answers, ...authorities, ...additionals];
}

/** Its own name, and the one that it points at. */
export const namesIn = (entry: Entry): Name[] =>
  "target" in entry ? [entry.name, entry.target] : [entry.name];
