// Takes the picture for the docs, into the file that is named.
import { CAST, NEW_RETURNS } from "./cast.ts";
import { openStage } from "./stage.ts";

const stage = await openStage();
try {
  const order = stage.agentsOn(stage.server);
  await order(...Object.values(CAST));
  const { url } = await stage.startConsole();
  const { page, inspect, button, entry } = await stage.openTab(url, {
    viewport: { width: 1200, height: 737 },
  });
  for (const name of ["Billing", "Meeting Notes", "Returns Desk"]) {
    await inspect(name);
    await button(/^(Admit|Add to roster)$/).click();
    await button("Revoke").waitFor();
  }
  await order(NEW_RETURNS, { ...CAST.notes, leave: true });
  await button("Show it as it is now").click();
  await entry("Away").waitFor();
  await page.screenshot({ path: process.argv[2] ?? "console.png" });
} finally {
  await stage.close();
}
