import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";

test.each(["esm", "cjs"])("a key file's text is taken by publish in a bundle of %s", async (format) => {
  // The server on loopback hangs up, which shows that the key was read and a request was sent.
  const contents = `
    import { createServer } from "node:net";
    import { publish } from "@earshot/dnssd";
    const server = createServer((socket) => socket.end()).listen(0, "127.0.0.1", () => publish({
      type: "_http._tcp", port: 80, host: "www.example.org",
      domain: "example.com", servers: ["127.0.0.1:" + server.address().port],
      tsig: 'key "agents" { algorithm hmac-sha256; secret "c2VjcmV0"; };',
      onError({ code }) { console.log(code); process.exit(); },
    }));`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) },
    bundle: true,
    minify: true,
    write: false,
    platform: "node",
    format,
  });
  const type = `--input-type=${format === "esm" ? "module" : "commonjs"}`;
  const { stdout } = spawnSync(process.execPath, [type], { input: outputFiles[0].text, encoding: "utf8" });
  expect(stdout).toBe("dns-failed\n");
});
