import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openEditor, scratchFile } from "./editor";
import { cardsWith, eventually, launchBrowser, linksWith } from "./harness";

const browser = await launchBrowser();
after(() => browser.close());

const GUARD = `node Near -> bool
node Attack
node Walk
tree main(in hp: i32 = 100) = ReactiveFallback {
    hp < 20
    Near && Attack
    Patrol
}
tree Patrol = Sequence { Wait (time <- 200ms) Walk }
`;

test("leaves are set, and steps light the running path", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, GUARD));
  const { page } = editor;
  const shows = (tick: RegExp) => eventually(() => page.locator("output").textContent(), tick);
  await editor.button("Simulate").click();
  await editor.button("Attack runs").click();
  assert(await editor.button("Near runs").isDisabled());
  await editor.button("Step").click();
  await shows(/Tick 0 .*running/);
  assert.deepEqual(await cardsWith(page, "running"), ["main", "ReactiveFallback", "and", "Attack"]);
  assert.deepEqual(await linksWith(page, "running"), ["ReactiveFallback", "and", "Attack"]);
  assert.deepEqual(await cardsWith(page, "failure"), ["hp < 20"]);

  await editor.field("hp").fill("many");
  await editor.field("hp").press("Enter");
  await page.locator(".field .refusal").waitFor();
  await editor.field("hp").fill("5");
  await editor.button("Step").click();
  await shows(/Tick 1 .*success/);
  assert.deepEqual(await cardsWith(page, "halted"), ["and", "Attack"]);
  assert.deepEqual(await page.locator(".card.earlier").allTextContents(), ["Near1"]);

  await editor.button("Step back").click();
  await shows(/Tick 0 .*running/);
});

test("a run goes on inside a subtree, plays by itself, and restarts on an edit", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, GUARD));
  const { page } = editor;
  await editor.button("Simulate").click();
  await editor.button("Near fails").click();
  await editor.button("Walk runs").click();
  await editor.button("Step").click();
  await editor.card("Patrol").and(page.locator(".running")).dblclick();
  await eventually(() => cardsWith(page, "running"), ["Patrol", "Sequence", "Wait"]);
  await editor.button("Play").click();
  await eventually(() => cardsWith(page, "running"), ["Patrol", "Sequence", "Walk"]);

  await editor.place("if", editor.card("Sequence"));
  await page.getByText("Mend the errors to run this tree").waitFor();
  assert.deepEqual(await cardsWith(page, "running"), []);
  await editor.change(() => editor.button("Undo").click());
  await page.getByText("Choose what each leaf gives").waitFor();
});
