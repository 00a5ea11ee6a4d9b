// One build makes every package, so it runs once before the first is packed. In a fresh clone, pnpm installs first.
const { execSync } = require("node:child_process");

let isBuilt = false;

exports.hooks = {
  beforePacking(manifest) {
    if (!isBuilt)
      execSync("pnpm build", { cwd: __dirname, stdio: ["ignore", process.stderr, process.stderr] });
    isBuilt = true;
    return manifest;
  },
};
