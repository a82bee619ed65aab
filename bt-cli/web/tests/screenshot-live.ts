// Takes docs/images/live.png.

import { join } from "node:path";
import { eventually, launchBrowser, REPOSITORY, scoped } from "./harness";
import { openViewer, startGame } from "./viewer";

await scoped(async (scope) => {
  const browser = await launchBrowser();
  scope.after(() => browser.close());
  const game = await startGame(scope);
  const options = { colorScheme: "dark", viewport: { width: 1720, height: 840 } } as const;
  const viewer = await openViewer(scope, browser, game.url, options);
  await eventually(viewer.running, /Rest/);
  await eventually(viewer.running, /Chase/);
  await viewer.card("Sequence").first().click();
  await viewer.page.screenshot({ path: join(REPOSITORY, "docs/images/live.png") });
});
