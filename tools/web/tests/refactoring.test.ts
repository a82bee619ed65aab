import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { openEditor, scratchFile } from "./editor";
import { eventually, launchBrowser } from "./harness";

const browser = await launchBrowser();
after(() => browser.close());

const NODES = "node See { out at: f32 }\nnode Go { in to: f32 }\n";

test("a subtree is made of a selection, and inlined again", async (t) => {
  const main = (...lines: string[]) =>
    `${NODES}tree main(in far: f32) = Sequence {\n${lines.map((line) => `    ${line}\n`).join("")}}\n`;
  const editor = await openEditor(t, browser, scratchFile(t, main("See (at)", "at < far", "Go (to <- at)")));
  await editor.card("See").click();
  await editor.card("at < far").click({ modifiers: ["Shift"] });
  await editor.button("Make a subtree…").click();
  await editor.name("Race", "Make", /already a built-in node/);
  await editor.name("spot", "Make");
  const spot = "\ntree spot(in far: f32, inout at: f32) = Sequence {\n    See (at)\n    at < far\n}\n";
  assert.equal(await editor.text(), main("spot (far, at)", "Go (to <- at)") + spot);
  await editor.page.getByText("No problems").waitFor();
  await editor.change(() => editor.button("Inline").click());
  assert.equal(await editor.text(), main("Sequence {", "    See (at)", "    at < far", "}", "Go (to <- at)"));
});

test("a tree, a parameter and a variable are renamed, in unconnected nodes too", async (t) => {
  const text = (
    tree: string,
    parameter: string,
    variable: string,
  ) => `${NODES}tree main = ${tree} (${parameter} <- 1.0)
tree ${tree}(in ${parameter}: f32) = See (at -> ${variable}) && Go (to <- ${variable} + ${parameter})

//~ unconnected(v1) in ${tree} at 0 200
//~ ${variable} > ${parameter}

//~ unconnected(v1) in main at 0 200
//~ ${tree} (${parameter} <- 2.0)
`;
  const editor = await openEditor(t, browser, scratchFile(t, text("chase", "lead", "prey")));
  await editor.page.getByRole("tab", { name: "chase" }).click();
  await editor.page.keyboard.press("F2");
  await editor.name("hunt", "Rename");
  await editor.button("in lead: f32").click();
  await editor.field("Port name").fill("ahead");
  await editor.change(() => editor.button("Change").click());
  await editor.button("prey: f32").click();
  await editor.name("ahead", "Rename", /Cannot rename/);
  await editor.name("deer", "Rename");
  assert.equal(await editor.text(), text("hunt", "ahead", "deer"));
});

test("a rename reaches other files when it is saved, and undo takes it back there too", async (t) => {
  const file = scratchFile(t, 'include "nodes.btc";\ntree main(in to: f32) = Go (to)\n');
  const beside = {
    "nodes.btc": NODES,
    "other.btc": 'include "nodes.btc";\r\ntree main = Go (to <- 1.0)\r\n',
  };
  for (const [name, text] of Object.entries(beside)) writeFileSync(join(dirname(file), name), text);
  const onDisk = () => Object.keys(beside).map((name) => readFileSync(join(dirname(file), name), "utf8"));
  const editor = await openEditor(t, browser, file);
  await editor.card("Go").click();
  await editor.button("Rename Go").click();
  await editor.name("Walk", "Rename");
  await editor.button("Rename the port to").click();
  await editor.name("goal", "Rename");
  await editor.page.getByText("also changes nodes.btc, other.btc").waitFor();
  assert.deepEqual(onDisk(), Object.values(beside));

  await editor.reload();
  await editor.change(() => editor.button("Restore them").click());
  await editor.page.getByText("No problems").waitFor();
  await editor.save();
  assert.match(editor.onDisk(), /= Walk \(goal <- to\)/);
  assert.deepEqual(
    onDisk(),
    Object.values(beside).map((text) => text.replace("Go", "Walk").replace(/\bto\b/, "goal")),
  );

  await editor.change(() => editor.button("Undo").click());
  await editor.save();
  assert.deepEqual(onDisk(), Object.values(beside));
  await eventually(() => editor.page.locator(".problems summary").textContent(), "No problems");
});

test("a rename reaches the declarations that `--nodes` names", async (t) => {
  const rust = scratchFile(t, "behavior_tree! { node Go tree main = Go }", "main.rs");
  const editor = await openEditor(t, browser, scratchFile(t, "tree main = !Go\n"), {}, ["--nodes", rust]);
  await editor.card("Go").click();
  await editor.page.keyboard.press("F2");
  await editor.name("Walk", "Rename");
  await editor.page.getByText("No problems").waitFor();
  await editor.save();
  assert.equal(readFileSync(rust, "utf8"), "behavior_tree! { node Walk tree main = Walk }");
});
