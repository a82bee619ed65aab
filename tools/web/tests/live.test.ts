import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openEditor, scratchFile } from "./editor";
import { eventually, launchBrowser, linksWith } from "./harness";
import { openViewer, startGame } from "./viewer";

const browser = await launchBrowser();
after(() => browser.close());

/** Until it is edited it never finds the player near, and never gets there. */
const ATTACKER = `node PlayerNear { in reach: i32 = 3 } -> bool
node Attack -> ()
node Chase { in speed: i32 = 1 }

tree main = Sequence {
    if (PlayerNear (reach <- -1)) {
        Attack
        WaitTicks (n <- 100)
    } else {
        Timeout (time <- 1s) { Chase (speed <- 0) }
    }
}
`;

test("a tree is edited while the game runs it: the monsters change, and the new path lights up", async (t) => {
  const file = scratchFile(t, ATTACKER);
  const game = await startGame(t, "--tree", file);
  const viewer = await openViewer(t, browser, game.url);
  await eventually(viewer.running, ["main", "Sequence", "if", "Timeout", "Chase"]);
  await eventually(() => game.lines.at(-1), /attacks: 0, steps_chasing: [1-9]/);

  const editor = await openEditor(t, browser, file);
  await editor.card("PlayerNear").click();
  await editor.set("reach", "1000");
  await editor.card("WaitTicks").click();
  await editor.change(() => editor.page.keyboard.press("Delete"));
  await editor.place("AlwaysRunning", editor.pin("if", 1));
  assert(game.lines.every((line) => !/attacks: [1-9]/.test(line)));
  await editor.save();

  await eventually(() => game.lines.join("\n"), /reloaded[^]*attacks: [1-9][^]*steps_chasing: 0/);
  await eventually(viewer.running, ["main", "Sequence", "if", "AlwaysRunning"]);
  assert.deepEqual(await linksWith(viewer.page, "running"), ["Sequence", "if", "AlwaysRunning"]);

  // The past is still shown on the tree that it ran.
  await viewer.page.keyboard.press("Home");
  await viewer.card("WaitTicks").waitFor();
});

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
