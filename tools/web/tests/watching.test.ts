// What the live view shows of a running program, and of one that freezes, ends or is edited.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { cardsWith, eventually, launchBrowser } from "./harness";
import { faintTexts } from "./legibility";
import { NODES, openViewer, startGame, startSmallGame, Viewer } from "./viewer";

const browser = await launchBrowser();
after(() => browser.close());

const COUNTER = "tree main(inout n: i32 = 0) = ReactiveSequence { n += 1  Chase (speed <- 0) }";

test("an agent is known by its name, through a paste, a reload and a restart", async (t) => {
  const game = await startGame(t, "--monsters", "0..20");
  const viewer = await openViewer(t, browser, game.url);
  const { page } = viewer;
  const name = () => page.locator("h1").innerText();
  const picked = () => page.locator('.agent[aria-pressed="true"] .agent-name').allInnerTexts();
  await page.getByLabel("Find an agent").focus();
  await Promise.all([page.keyboard.insertText("monster 12"), page.keyboard.press("Enter")]);
  await eventually(name, "monster 12");

  await viewer.ticked(3);
  await viewer.button("Pause").click();
  await viewer.button("Go live").waitFor();
  const tick = (await viewer.tick()) - 1;
  await viewer.button("Previous tick").click();
  await eventually(() => new URL(page.url()).hash, `#agent=monster+12&tick=${tick}`);
  await page.reload();
  assert.deepEqual([await viewer.tick(), await name()], [tick, "monster 12"]);
  await viewer.button("Go live").click();

  await game.stop();
  const again = await startGame(t, "--monsters", "5..25", "--port", new URL(game.url).port);
  await viewer.button("Earlier run").waitFor();
  await eventually(picked, ["monster 12"]);
  // The secret still serves, and what it pauses is the agent of that name.
  await viewer.button("Pause agent").click();
  await page.getByTitle("monster 12: paused").waitFor();

  await again.stop();
  await startGame(t, "--monsters", "20..40", "--port", new URL(game.url).port);
  await page.getByText("There is no agent of this name now").waitFor();
  await eventually(picked, []);
});

test("a frozen program is pointed out, and the ticks before a crash can be stepped through", async (t) => {
  const game = await startSmallGame(t, COUNTER);
  const viewer = await openViewer(t, browser, game.url);
  const { page } = viewer;
  await viewer.ticked(5);
  game.child.kill("SIGSTOP");
  await eventually(viewer.health, "Not connected").finally(() => game.child.kill("SIGCONT"));
  await eventually(viewer.health, "Connected");

  await game.stop();
  await page.getByText("Its last ticks can be stepped through").waitFor();
  const last = await viewer.tick();
  const shown = async () => [await viewer.tick(), await viewer.value("n")];
  await page.keyboard.press("ArrowLeft");
  await eventually(shown, [last - 1, String(last)]);

  await startSmallGame(t, COUNTER, "--port", new URL(game.url).port);
  await page.getByText("the last ticks of the earlier run").waitFor();
  await page.keyboard.press("ArrowLeft");
  await eventually(shown, [last - 2, String(last - 1)]);
  await viewer.button("Go live").click();
  await viewer.button("Earlier run").click();
  await eventually(viewer.tick, last);
});

test("any number of tabs watch at once", async (t) => {
  const game = await startSmallGame(t, COUNTER);
  const first = await openViewer(t, browser, game.url, { viewport: { width: 500, height: 400 } });
  const tabs = [first];
  while (tabs.length < 8) {
    const page = await first.page.context().newPage();
    await page.goto(game.url);
    tabs.push(new Viewer(page));
  }
  await Promise.all(tabs.map((tab) => tab.ticked(2)));
});

test("an edit keeps the selection on its node, and a refused one is shown", async (t) => {
  const tree = (children: string) => `tree main = Parallel { ${children} }`;
  const [slow, fast] = ["Chase (speed <- 0)", "Chase (speed <- -1)"];
  const game = await startSmallGame(t, tree(`${slow} ${fast}`));
  const viewer = await openViewer(t, browser, game.url);
  const { page } = viewer;
  const selected = () => page.locator(".card.selected .card-details").allInnerTexts();
  const edit = async (children: string, cards: number) => {
    writeFileSync(game.file, NODES + tree(children));
    await eventually(() => page.locator(".card").count(), cards);
  };
  await viewer.card("Chase").first().click();
  await edit(`AlwaysRunning ${fast} ${slow}`, 5);
  assert.deepEqual(await selected(), ["speed <- 0"]);
  await edit(`${fast} Inverter { ${slow} } AlwaysRunning`, 6);
  assert.deepEqual(await selected(), ["speed <- 0"]);
  await edit(`${fast} AlwaysRunning`, 4);
  assert.deepEqual(await selected(), []);

  writeFileSync(game.file, NODES + tree("Chse"));
  await eventually(() => page.getByRole("status").innerText(), /An edit was refused.*Chse/);
  await edit(slow, 3);
  await page.getByRole("status").waitFor({ state: "detached" });
});

const INTERRUPTED = `
tree main(inout n: i32 = 0, in still: i32 = 1) = Sequence { Errand (to <- 1)  Repeat (n <- -1) { Round (n) } }
tree Round(inout n: i32) = Sequence {
    n += 1
    Timeout (time <- 150ms) { Finally { Errand (to <- 0)  WaitTicks (n <- 2) } } || Again
}
tree Again = Retry (n <- 2) { Timeout (time <- 100ms) { AlwaysRunning } } || AlwaysSuccess
tree Errand(in to: i32) = Sequence { speed = to * 0  to == 1 || Chase (speed) }`;

test("a halt is named with its cause, and so are stopping, a restart, the active call and a change", async (t) => {
  const game = await startSmallGame(t, INTERRUPTED);
  const viewer = await openViewer(t, browser, game.url, { viewport: { width: 2400, height: 1000 } });
  const { page } = viewer;
  await viewer.ticked(25);
  await viewer.button("Pause agent").click();
  await viewer.button("Continue").waitFor();
  const back = async (key: string, found: () => Promise<number>) => {
    do {
      const tick = await viewer.tick();
      await page.keyboard.press(key);
      await eventually(async () => (await viewer.tick()) < tick, true);
    } while ((await found()) === 0);
  };

  await back("{", () => page.locator('[data-tag="restarted"]').count());
  assert.deepEqual(await viewer.outline("Halts"), ["AlwaysRunning restarted"]);

  await back("{", async () => (await cardsWith(page, "stopping")).length);
  assert.match(await viewer.section("Halts"), /Halted by Timeout because its time ran out, in this tick/);
  assert.deepEqual(await viewer.outline("Halts"), [
    "Finally stopping",
    "Errand",
    "Sequence",
    "Fallback",
    "Chase",
  ]);
  assert.deepEqual((await viewer.outline("Active path")).slice(-3), [
    "Timeout",
    "Finally stopping",
    "WaitTicks",
  ]);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    assert.deepEqual(await faintTexts(page), []);
  }

  const changed = () =>
    page.locator(".variable.changed").evaluateAll((rows) => rows.map((row) => row.dataset.variable));
  assert.deepEqual(await changed(), []);
  await back("ArrowLeft", async () => (await changed()).length);
  assert.deepEqual(await changed(), ["n"]);
  const calls = await page
    .locator(".call")
    .evaluateAll((calls) => calls.map((call) => [call.dataset.active, call.textContent]));
  assert.match(calls.join("\n"), /^true,Errandin Round, .*\nfalse,Errand[^\n]*$/);

  await page.setViewportSize({ width: 640, height: 800 });
  const canvas = await page.locator(".canvas").boundingBox();
  assert(canvas && canvas.width > 400 && canvas.height > 300);
  assert.equal(await page.locator("#app").evaluate((app) => app.scrollWidth), 640);
});

test("an edit's halts are shown on the old tree, beside what ran on", async (t) => {
  const tree = (speed: number) =>
    `tree main = Parallel { AlwaysRunning  Sequence { Chase (speed <- ${speed}) } }`;
  const game = await startSmallGame(t, tree(0));
  const viewer = await openViewer(t, browser, game.url);
  await viewer.ticked(2);
  writeFileSync(game.file, NODES + tree(-10));
  await viewer.button("Show them").click();
  await eventually(() => viewer.outline("Halts"), /Chase$/);
  assert.deepEqual((await viewer.running()).slice(0, 3), ["main", "Parallel", "AlwaysRunning"]);
  assert.match(await viewer.card("Chase").innerText(), /speed <- 0/);
  await viewer.page.keyboard.press("ArrowRight");
  await eventually(
    () => viewer.card("Chase").and(viewer.page.locator(".running")).innerText(),
    /speed <- -10/,
  );
});
