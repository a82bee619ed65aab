// Takes docs/images/live.png.

import { join } from "node:path";
import { eventually, launchBrowser, REPOSITORY, scoped } from "./harness";
import { openViewer, startGame } from "./viewer";

await scoped(async (scope) => {
  const browser = await launchBrowser();
  scope.after(() => browser.close());
  const game = await startGame(scope);
  const options = { colorScheme: "dark", viewport: { width: 1600, height: 780 } } as const;
  const viewer = await openViewer(scope, browser, game.url, options);
  for (const leaf of [/Rest/, /Chase/]) await eventually(viewer.running, leaf);
  await viewer.button("Pause").click();
  await viewer.button("Go live").waitFor();
  while (!(await viewer.running()).includes("Chase")) {
    const tick = await viewer.tick();
    await viewer.page.keyboard.press("[");
    await eventually(async () => (await viewer.tick()) !== tick, true);
  }
  await viewer.card("Sequence").first().click();
  await viewer.page.mouse.move(800, 20);
  await viewer.page.screenshot({ path: join(REPOSITORY, "docs/images/live.png") });
});
