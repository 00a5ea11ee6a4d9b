/** Caps on the tables that the network can grow. Past one, newcomers are refused and counted. */
export interface Limits {
  /** Cached records on all links together. */
  readonly cachedRecords: number;
  /** Their size on the wire, uncompressed. */
  readonly cachedBytes: number;
  /** Cached records under names that nobody watches. These make room for others, oldest first. */
  readonly unwatchedRecords: number;
  /** PTR records under one name on one link: the instances of one service type. */
  readonly pointersPerName: number;
}

export const DEFAULT_LIMITS: Limits = {
  // 20,000 instances, each with a PTR, an SRV, a TXT and a host of its own with four addresses.
  cachedRecords: 140_000,
  cachedBytes: 32 * 1024 * 1024,
  unwatchedRecords: 4096,
  pointersPerName: 20_000,
};

/** A full cache stretches by this factor for a record that replaces another, so listed things can change. */
export const REPLACEMENT_HEADROOM = 1.1;

/** Sets other than PTR are scanned whole when one member changes. */
export const RECORDS_PER_SET = 256;
export const TYPES_PER_NAME = 32;

/** Hosts on one link whose known-answer lists are still arriving. */
export const TRUNCATED_QUERIES = 128;

/** The RFC limits only multicast; this keeps a flood of queries from drawing a flood of unicast. */
export const UNICAST_PACKETS_PER_SECOND = 1000;

/** Our records that one link's queries may have us look through, so a flood cannot take the CPU. */
export const ANSWER_WORK_PER_SECOND = 1_000_000;

/** Fits an Ethernet frame on both families, with room for a tunnel's header. */
export const PACKET_BYTES = 1440;

/** RFC 6762 17: 9000 bytes, less the IPv6 and UDP headers. */
export const LARGEST_PACKET_BYTES = 8952;

/** A default Linux socket buffer holds about 90 full packets, and each goes out on two families. */
export const BURST_PACKETS = 24;
export const BURST_QUESTIONS = 1024;

/** Questions of one burst that may each go alone, for devices that read only a query's first. */
export const LEADING_QUESTIONS = 32;

/** A longer answer goes by multicast, which is paced, even when unicast was asked for. */
export const UNICAST_ANSWERS = 256;
