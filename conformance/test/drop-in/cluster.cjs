// Three workers publish one service. Each line of input makes one exit, with nothing closed.
const cluster = require("node:cluster");

if (cluster.isPrimary) {
  const workers = [cluster.fork(), cluster.fork(), cluster.fork()];
  process.stdin.on("data", () =>
    workers
      .pop()
      .on("exit", () => console.log(`${workers.length} left`))
      .send("exit"),
  );
} else {
  const service = require("@earshot/bonjour-service")().publish({ name: "Shop", type: "http", port: 80 });
  service.on("up", () => console.log(service.name, service.host));
  process.on("message", () => process.exit());
}
