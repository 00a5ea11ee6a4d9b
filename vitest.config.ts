import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [{ find: /^@earshot\/([\w-]+)(\/testing)?$/, replacement: `${packages}/$1/src$2/index.ts` }],
  },
  test: {
    projects: [
      {
        // Only the virtual link and loopback: no root, no system package, no traffic off the machine.
        extends: true,
        test: {
          name: "unit",
          include: ["{packages/*,conformance,benchmarks}/test/**/*.test.ts"],
          exclude: ["**/*.lan.test.ts"],
          testTimeout: 60_000,
        },
      },
      {
        // Real sockets and real peers, each test on a private LAN of network namespaces.
        extends: true,
        test: {
          name: "lan",
          include: ["conformance/test/**/*.lan.test.ts"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
          // These tests spend most of their time waiting for probes and announcements.
          maxConcurrency: 12,
        },
      },
    ],
  },
});
