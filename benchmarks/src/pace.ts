import { setTimeout as sleep } from "node:timers/promises";

/** Calls `send` with 0 to `count` - 1, `rate` times a second. */
export async function atRate(rate: number, count: number, send: (sent: number) => void): Promise<void> {
  const startedAt = performance.now();
  for (let sent = 0; sent < count; await sleep(1)) {
    const due = Math.min(((performance.now() - startedAt) * rate) / 1000, count);
    while (sent < due) send(sent++);
  }
}
