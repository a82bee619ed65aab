// Gestures that must leave the text tidy. The server's own tests have more cases of each.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openEditor, scratchFile } from "./editor";
import { centre, CHROMIUM_ONLY, drag, eventually, launchBrowser } from "./harness";

const browser = await launchBrowser();
after(() => browser.close());

const tree = (root: string) => `node A\nnode B\nnode C\ntree main = ${root}\n`;

test("a selection is dragged as one, and a copy is pasted beside its original", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, tree("Sequence { A B Race { C } }")));
  await editor.card("A").click();
  await editor.card("B").click({ modifiers: ["Shift"] });
  const last = await centre(editor.card("Race"));
  await editor.change(() => drag(editor.page, editor.card("A"), { x: last.x, y: last.y + 60 }));
  assert.equal(await editor.text(), tree("Sequence { Race { C } A B }"));
  await editor.card("Race").click();
  await editor.button("Copy").click();
  await editor.change(() => editor.page.keyboard.press("Control+v"));
  assert.equal(await editor.text(), tree("Sequence { Race { C } Race { C } A B }"));
});

test("a cut leaves no comment, and the button pastes the system's clipboard", CHROMIUM_ONLY, async (t) => {
  const text = (...lines: string[]) => tree(`Sequence {\n${lines.map((line) => `    ${line}\n`).join("")}}`);
  const permissions = ["clipboard-read", "clipboard-write"];
  const editor = await openEditor(t, browser, scratchFile(t, text("// why", "A", "B")), { permissions });
  await editor.card("A").click();
  await editor.change(() => editor.page.keyboard.press("Control+x"));
  await editor.change(() => editor.page.keyboard.press("Control+v"));
  await editor.page.evaluate(() => navigator.clipboard.writeText("C"));
  await editor.change(() => editor.button("Paste").click());
  assert.equal(await editor.text(), text("B", "// why", "A", "C"));
});

test("a refusal to export names the file that it is about", async (t) => {
  const nodes = scratchFile(t, "tree main = Utility { #[score = 1] AlwaysSuccess }", "guard.btc");
  const editor = await openEditor(t, browser, scratchFile(t, `include ${JSON.stringify(nodes)};`));
  await editor.button("Export").click();
  await editor.button("BehaviorTree.CPP XML").click();
  await eventually(() => editor.page.getByRole("dialog").textContent(), /guard\.btc, line 1/);
});

test("a select gets guards, arms and a node that winds down", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, "node Low -> bool\ntree main = ___\n"));
  await editor.button("Declare a node").click();
  await editor.page.getByLabel("Winds down").check();
  await editor.name("Drive", "Declare");
  await editor.add("select");
  await editor.place("Low", editor.card("Drop a node here"));
  await editor.place("Drive", editor.pin("select", 1));
  await editor.card("select").click();
  await editor.change(() => editor.button("Add an arm: if").click());
  await editor.place("AlwaysFailure", editor.card("Drop a node here"));
  await editor.card("select").click();
  await editor.change(() => editor.button("Try arm 2 earlier").click());
  await editor.change(() => editor.field("Arm 2").selectOption("if"));
  await editor.change(() => editor.button("Remove arm 3").click());
  assert.equal(
    await editor.text(),
    `node Low -> bool
node Drive { winds_down }
tree main = select {
    if AlwaysFailure => {},
    if Low => {
        Drive
    },
}
`,
  );
});

test("a weight follows what reads it, another type drops its ports, and a built-in's name is refused", async (t) => {
  const editor = await openEditor(
    t,
    browser,
    scratchFile(t, tree("RandomFallback { #[weight = 2] A Timeout (time <- 1s) { B } }")),
  );
  await editor.card("Timeout").click();
  await editor.change(() => editor.field("Type").selectOption("Inverter"));
  await editor.card("A").click();
  await editor.page.keyboard.press("w");
  await editor.page.keyboard.type("Race");
  await editor.change(() => editor.page.keyboard.press("Enter"));
  assert.match(await editor.text(), /#\[weight = 2\] Race \{\s+A\s+\}\s+Inverter \{ B \}/);
  await editor.change(() => drag(editor.page, editor.pin("Race", "in"), editor.pin("Inverter")));
  assert.doesNotMatch(await editor.text(), /weight/);
  await editor.button("Declare a node").click();
  await editor.name("Sequence", "Declare", /already a built-in node/);
});
