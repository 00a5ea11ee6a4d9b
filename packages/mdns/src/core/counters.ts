/** Totals since the stack opened. */
export interface Counters {
  packetsReceived: number;
  packetsSent: number;
  /** Packets that could not be read at all. */
  badPackets: number;
  /** Broken records that were stepped over, in packets that concerned us. */
  badRecords: number;
  /** Records that a full cache turned away. */
  refusedRecords: number;
  /** Queries that went unanswered, or were answered more bluntly, because of a cap. */
  refusedQueries: number;
  /** Times another host contested one of our names. */
  conflicts: number;
  /** Failures of sockets and interfaces. */
  transportErrors: number;
}

export function zeroCounters(): Counters {
  return {
    packetsReceived: 0,
    packetsSent: 0,
    badPackets: 0,
    badRecords: 0,
    refusedRecords: 0,
    refusedQueries: 0,
    conflicts: 0,
    transportErrors: 0,
  };
}
