import { expect, test } from "vitest";
import { lifeOf } from "../src/http/freshness.ts";
import { DEFAULT_LIMITS } from "../src/limits.ts";

const date = "Thu, 01 Jan 2026 00:00:00 GMT";

test.each([
  [{}, 60],
  [{ "cache-control": "public, max-age=300" }, 300],
  [{ "cache-control": "max-age=300", age: "100" }, 200],
  [{ "cache-control": "s-maxage=9, max-age=31536000" }, 3600],
  [{ "cache-control": "no-cache, max-age=300" }, 5],
  [{ date, expires: "Thu, 01 Jan 2026 00:02:00 GMT" }, 120],
  [{ date, expires: "never" }, 5],
  [{ expires: "Thu, 01 Jan 2026 00:10:00 GMT" }, 600],
  [{ expires: "0" }, 5],
])("a card with %j lasts %d s", (headers, seconds) => {
  expect(lifeOf(headers, DEFAULT_LIMITS, Date.parse(date))).toBe(seconds * 1000);
});
