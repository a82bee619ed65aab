import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { after, test } from "node:test";
import { openEditor, scratchFile } from "./editor";
import { cardsWith, eventually, launchBrowser } from "./harness";
import { faintTexts } from "./legibility";

const browser = await launchBrowser();
after(() => browser.close());

test("rules are declared, and follow a rename, a label and a new subtree", async (t) => {
  const text = `node Grip\nnode Pull\ntree main(in hp: i32) = Sequence { #[name = "first"] Grip Pull }\n`;
  const editor = await openEditor(t, browser, scratchFile(t, text));
  const { page } = editor;
  await editor.button("Declare something else").click();
  await editor.button("A rule…").click();
  await editor.field("Claim").fill("sometimes");
  await editor.name("grips", "Declare", /sometimes/);
  await editor.field("Claim").fill('start(Pull) needs success("first")');
  await editor.name("grips", "Declare");
  await editor.button("Declare something else").click();
  await editor.button("An assumption…").click();
  await editor.field("Claim").fill("never failure(Pull) && hp > 0");
  await editor.change(() => editor.button("Declare").click());

  await editor.button("in hp: i32").click();
  await editor.field("Port name").fill("life");
  await editor.change(() => editor.button("Change").click());
  await editor.card("Grip").click();
  await editor.set("Label", "hold");
  await editor.card("Pull").click();
  await page.keyboard.press("F2");
  await editor.name("Tug", "Rename");
  await page.keyboard.press("m");
  await editor.name("open", "Make");
  assert.match(
    await editor.text(),
    /rule grips = start\(Tug\) needs success\("hold"\);\nassume never failure\(Tug\) && life > 0;/,
  );
  await editor.button("Prove").click();
  await eventually(() => page.getByRole("region", { name: "grips" }).innerText(), /holds/);
});

test("the run that breaks a rule is stepped through, and the rule holds after an edit", async (t) => {
  const text = (root: string) => `node Low -> bool
node Dock
node Drive
rule one for robot = at_most 1 active(Dock | Drive);
tree main = robot
#[allow(starts_before_halt)]
tree robot = ${root}
`;
  const file = scratchFile(t, text("ReactiveFallback { Low && Dock  Drive }"));
  const editor = await openEditor(t, browser, file);
  const { page } = editor;
  await editor.button("Prove").click();
  await editor.button("Step through the run").click();
  await eventually(() => cardsWith(page, "running"), ["robot", "ReactiveFallback", "Drive"]);
  assert.match(await page.locator(".story").innerText(), /tick 1[^]*Dock starts/);
  await page.keyboard.press(".");
  await eventually(() => page.locator("output").textContent(), /Tick 1/);
  assert.deepEqual(
    (await page.locator(".events > code").allTextContents()).map((line) => line.slice(0, 10)),
    ["Low start ", "Dock start", "Drive halt"],
  );
  assert(await editor.button("Step").isDisabled());
  assert.deepEqual(await faintTexts(page), []);
  await editor.button("Step back").click();
  await eventually(() => page.locator("output").textContent(), /Tick 0/);

  await editor.change(async () => writeFile(file, text("select { if Low => Dock, _ => Drive }")));
  await page.getByText("Choose what each leaf gives").waitFor();
  await editor.button("Prove").click();
  await eventually(() => page.getByRole("region", { name: "one" }).innerText(), /holds/);
});
