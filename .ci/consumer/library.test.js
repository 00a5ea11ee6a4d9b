// Jest runs this, on the compiled library.ts.
const library = require("./library.js");

test("the virtual network runs", async () => {
  expect(await library.hostOnVirtualNetwork()).toBe(3);
});

test("unicast DNS loads", async () => {
  await expect(library.askSilentServer()).rejects.toMatchObject({ code: "not-found" });
});

test("the drop-in finds its own service on real sockets", async () => {
  expect(library.isOneClass).toBe(true);
  expect(await library.findOwn({ name: "Wiki", type: "http", port: 80, txt: { path: "/a" } })).toBe("/a");
}, 30_000);
