import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launchBrowser } from "./harness";
import { openViewer, startGame } from "./viewer";

const browser = await launchBrowser();
after(() => browser.close());

test("an agent is picked among thousands, paused and scrubbed while the game goes on", async (t) => {
  const game = await startGame(t);
  const viewer = await openViewer(t, browser, game.url);
  const { page } = viewer;
  await viewer.pick("monster 1234");
  assert.equal(await page.locator("h1").innerText(), "monster 1234");
  const first = await viewer.tick();
  await eventually(async () => (await viewer.tick()) > first + 20, true);
  assert.match(await viewer.value("hp"), /^\d+$/);

  await viewer.button("Pause").click();
  await viewer.button("Go live").waitFor();
  const [paused, reports] = [await viewer.tick(), game.lines.length];
  await eventually(() => game.lines.length > reports + 1, true);
  assert.equal(await viewer.tick(), paused);

  await viewer.button("Previous tick").click();
  await eventually(viewer.tick, paused - 1);
  await page.getByRole("slider").click({ position: { x: 2, y: 10 } });
  await eventually(async () => (await viewer.tick()) <= first, true);
  await page.keyboard.press("Space");
  await eventually(async () => (await viewer.tick()) > paused + 20, true);
});

test("the view says when the game has stopped, and goes on when it is back", async (t) => {
  const game = await startGame(t);
  const viewer = await openViewer(t, browser, game.url);
  await game.stop();
  await viewer.page.getByText("The program does not answer").waitFor();
  assert((await viewer.page.locator(".card").count()) > 5);

  await startGame(t, "--port", new URL(game.url).port);
  await viewer.page.getByRole("status").waitFor({ state: "detached" });
  const tick = await viewer.tick();
  await eventually(async () => (await viewer.tick()) > tick, true);
});
