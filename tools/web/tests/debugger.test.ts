// Acting on a running program from the live view.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { eventually, launchBrowser } from "./harness";
import { faintTexts } from "./legibility";
import { NODES, openViewer, startSmallGame } from "./viewer";

const browser = await launchBrowser();
after(() => browser.close());

const tree = (first = "") => `tree main(inout n: u32 = 0) = ReactiveSequence {
    ${first} n += 1
    select { while PlayerNear (reach <- -1) => AlwaysRunning, _ => Chase (speed <- 0) }
}`;

test("a leaf is forced, a breakpoint is met, and the agent is stepped with a new value", async (t) => {
  const game = await startSmallGame(t, tree());
  const viewer = await openViewer(t, browser, game.url);
  const { page } = viewer;
  const order = async (title: string, group: string, name: string) => {
    await viewer.card(title).click();
    await page.getByRole("group", { name: group }).getByRole("button", { name }).click();
  };
  await order("Chase", "Break on", "halt");
  // It stays with its node through an edit, which gives that node another id, and through a reload of the page.
  writeFileSync(game.file, NODES + tree("AlwaysSuccess"));
  await viewer.card("AlwaysSuccess").waitFor();
  await page.waitForURL(/#agent=/);
  await page.reload();
  await viewer.card("Chase").getByText("breakpoint").waitFor();

  await order("PlayerNear", "Force", "success");
  await eventually(() => page.locator(".hit").innerText(), "Chase was halted");
  assert.match(await viewer.section("Halts"), /Halted by select because PlayerNear succeeded, in this tick/);
  assert.equal(await viewer.health(), "Agent paused");
  const tick = await viewer.tick();

  await page.getByTitle("Set this u32").click();
  await page.getByLabel("New value of n").fill("-1");
  await page.keyboard.press("Enter");
  assert.match(await page.getByRole("alert").innerText(), /-1 is no u32/);
  assert.deepEqual(await faintTexts(page), []);
  await page.getByLabel("New value of n").fill("5000");
  await page.keyboard.press("Enter");
  await page.getByText("becomes 5000 before the next tick").waitFor();
  await page.keyboard.press("s");
  await eventually(async () => [await viewer.tick(), await viewer.value("n")], [tick + 1, "5001"]);

  await page.getByRole("button", { name: /^Clear/ }).click();
  await viewer.button("Continue").click();
  await eventually(async () => (await viewer.running()).at(-1), "Chase");
});

test("a page without the secret only watches, and closing the one that paused lets the game go on", async (t) => {
  const game = await startSmallGame(t, tree());
  const owner = await openViewer(t, browser, game.url);
  const guest = await openViewer(t, browser, new URL(game.url).origin);
  assert(!owner.page.url().includes("secret"));
  await owner.button("Pause agent").click();
  await eventually(guest.health, "Agent paused");
  await guest.card("Chase").click();
  assert.equal(await guest.page.locator(".controls, .orders, .settable").count(), 0);
  await owner.page.goto(new URL("app.css", game.url).href);
  await guest.ticked(2);
});
