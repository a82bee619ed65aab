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

test("a step back brings back the variables and the switches, and a variable can be unset", async (t) => {
  const text = `node A
node B
tree main(in hp: i32) = Sequence { #[name = "B"] A B travel hp > 0 travel }
tree travel = var cell = 1
`;
  const editor = await openEditor(t, browser, scratchFile(t, text));
  const { page } = editor;
  const step = async (button: string, shown: RegExp) => {
    await editor.button(button).click();
    await eventually(() => page.locator("output").textContent(), shown);
  };
  await editor.button("Simulate").click();
  await editor.field("hp").fill("5");
  await step("Step", /Tick 0 .*success/);
  assert.deepEqual(await page.locator(".call").allTextContents(), [
    "travel #1, in main at line 3",
    "travel #2, in main at line 3",
  ]);
  await editor.button("B runs").click();
  await editor.field("hp").fill("6");
  await step("Step", /Tick 1 .*running/);
  assert.deepEqual(await page.locator(".events code").allTextContents(), ["A start S", "B start R"]);

  await step("Step back", /Tick 0 /);
  assert.equal(await editor.field("hp").inputValue(), "5");
  await eventually(() => editor.button("B succeeds").getAttribute("aria-pressed"), "true");
  await editor.button("Unset hp").click();
  await step("Step", /Tick 1 .*failure/);
});

test("a wind-down is shown with what caused its halt, and the tree can be stopped", async (t) => {
  const text = `node Low -> bool
node Drive { winds_down }
node Dock { winds_down }
tree main = select { if Low => Dock, _ => Drive }
`;
  const editor = await openEditor(t, browser, scratchFile(t, text));
  const { page } = editor;
  const press = async (...buttons: string[]) => {
    for (const name of buttons) await editor.button(name).click();
  };
  await press("Simulate", "Low fails", "Drive runs", "Dock runs", "Drive’s wind-down runs", "Step");
  await eventually(() => cardsWith(page, "running"), ["main", "select", "Drive"]);
  await press("Low succeeds", "Step");
  await eventually(() => cardsWith(page, "stopping"), ["Drive"]);
  assert.match(await page.locator(".halt").innerText(), /^Drive was halted by select because Low/);
  await press("Drive’s wind-down succeeds", "Dock’s wind-down runs", "Step");
  await eventually(() => cardsWith(page, "running"), ["main", "select", "Dock"]);
  await press("Stop");
  await eventually(() => page.locator(".outcome").textContent(), "stopping");
  await press("Dock’s wind-down succeeds", "Step");
  await eventually(() => page.locator(".outcome").textContent(), "stopped");
});

test("Nav2's nodes come from the palette, and a skipped node is shown as that", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, "node Plan\nnode Follow\ntree main = ___\n"));
  await editor.add("PipelineSequence");
  await editor.add("RateController");
  await editor.add("Plan");
  await editor.place("Skip", editor.card("PipelineSequence"));
  await editor.place("Follow", editor.card("PipelineSequence"));
  await editor.button("Simulate").click();
  await editor.button("Follow runs").click();
  await editor.button("Step").click();
  await eventually(() => cardsWith(editor.page, "skipped"), ["Skip"]);
  assert.deepEqual(await cardsWith(editor.page, "running"), ["main", "PipelineSequence", "Follow"]);
});
