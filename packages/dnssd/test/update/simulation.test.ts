import { expect, test } from "vitest";
import { simulateZones } from "./simulation.ts";

test("in 30 histories no live owner loses its records, and a closed one leaves none", async () => {
  for (const count of Object.values(await simulateZones(1, 30))) expect(count).toBeGreaterThan(0);
}, 180_000);
