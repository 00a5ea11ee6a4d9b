import { encodeRdata, type ResourceRecord, typeCode } from "@earshot/dns-wire";

/** RFC 6762 8.2: by class, then type, then uncompressed rdata as unsigned bytes. */
export function compareRecords(a: ResourceRecord, b: ResourceRecord): number {
  return (
    a.class - b.class || typeCode(a.type) - typeCode(b.type) || Buffer.compare(encodeRdata(a), encodeRdata(b))
  );
}

/** RFC 6762 8.2.1: the first difference between the sorted lists decides, and else the longer list wins. */
export function losesTieBreak(ours: readonly ResourceRecord[], theirs: readonly ResourceRecord[]): boolean {
  const ourSorted = ours.toSorted(compareRecords);
  for (const [index, their] of theirs.toSorted(compareRecords).entries()) {
    const our = ourSorted[index];
    const order = our === undefined ? -1 : compareRecords(our, their);
    if (order !== 0) return order < 0;
  }
  return false;
}
