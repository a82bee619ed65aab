import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { openEditor, scratchFile } from "./editor";
import { BT, bt, eventually, launchBrowser, scratchFolder, serve } from "./harness";

const browser = await launchBrowser();
after(() => browser.close());

const tree = (...leaves: string[]) =>
  `node A\nnode B\nnode C\ntree main = Sequence { ${leaves.join(" ")} }\n`;

test("a change on disk is loaded if nothing is unsaved, and otherwise waits for a choice", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, tree("A")));
  writeFileSync(editor.file, tree("B"));
  await editor.card("B").waitFor();

  await editor.place("A", editor.card("Sequence"));
  writeFileSync(editor.file, tree("C"));
  await editor.page.getByText("has changed on disk. Nothing is overwritten").waitFor();
  await editor.button("Save").click();
  await editor.page.getByText("Not saved: the file has changed on disk").waitFor();
  assert.equal(editor.onDisk(), tree("C"));
  assert.equal(await editor.text(), tree("B", "A"));

  await editor.change(() => editor.button("Load the disk’s version").click());
  assert.equal(await editor.text(), tree("C"));
  await editor.change(() => editor.button("Undo").click());
  assert.equal(await editor.text(), tree("B", "A"));

  writeFileSync(editor.file, tree("C", "C"));
  await editor.button("Overwrite it with mine").click();
  await eventually(editor.onDisk, tree("B", "A"));

  rmSync(editor.file);
  await editor.button("Save it again").click();
  await eventually(editor.onDisk, tree("B", "A"));
});

test("a save replaces the file in one step, and keeps its mark and line endings", async (t) => {
  const windows = (text: string) => "\uFEFF" + text.replaceAll("\n", "\r\n").replace("A\r\n", "A\n");
  const editor = await openEditor(t, browser, scratchFile(t, windows(tree("B"))));
  const before = statSync(editor.file).ino;
  await editor.place("C", editor.card("Sequence"));
  await editor.save();
  assert.equal(editor.onDisk(), windows(tree("B", "C")));
  assert.notEqual(statSync(editor.file).ino, before);
  assert.deepEqual(readdirSync(dirname(editor.file)), ["tree.btc"]);
});

test("a missing file starts a new tree, and is made only by a save", async (t) => {
  const editor = await openEditor(t, browser, join(scratchFolder(t), "new.btc"));
  await editor.change(() => editor.template("AlwaysSuccess").click());
  assert(!existsSync(editor.file));
  await editor.save();
  assert.equal(editor.onDisk(), "tree main = Sequence {\n    AlwaysSuccess\n}\n");
});

test("unsaved work outlasts a reload and a stopped server", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, tree("A")));
  const { page, server } = editor;
  await editor.place("B", editor.card("Sequence"));
  const asked = page.waitForEvent("dialog").then(async (dialog) => {
    await dialog.accept();
    return dialog.type();
  });
  await page.reload();
  assert.equal(await asked, "beforeunload");
  await editor.change(() => editor.button("Restore them").click());
  assert.equal(await editor.text(), tree("A", "B"));

  await server.stop();
  await editor.button("Download the text").waitFor();
  await serve(t, BT, ["edit", editor.file, "--no-open", "--port", new URL(server.url).port]);
  await editor.button("Download the text").waitFor({ state: "detached" });
  await editor.save();
  assert.equal(editor.onDisk(), tree("A", "B"));
});

test("included nodes and trees are shown, and follow their file", async (t) => {
  const file = scratchFile(t, 'include "shared.btc";\ntree main = Sub\n');
  const shared = join(dirname(file), "shared.btc");
  writeFileSync(shared, "node A\ntree Sub = A\n");
  const editor = await openEditor(t, browser, file);
  await editor.card("Sub").dblclick();
  await editor.page.getByText("can only be read here").waitFor();
  writeFileSync(`${shared}.new`, "node Later\ntree Sub = Later\n");
  renameSync(`${shared}.new`, shared);
  await editor.card("Later").waitFor();
  await editor.template("Later").waitFor();
});

for (const [format, label] of [
  ["xml", "BehaviorTree.CPP XML"],
  ["json", "Node-graph JSON"],
] as const) {
  test(`${label} is exported, and opens without being overwritten`, async (t) => {
    const source = await openEditor(t, browser, scratchFile(t, tree("A", "Inverter { B }")));
    await source.button("Export").click();
    const download = source.page.waitForEvent("download");
    await source.button(label).click();
    const exported = join(scratchFolder(t), (await download).suggestedFilename());
    await (await download).saveAs(exported);
    const original = readFileSync(exported, "utf8");
    assert(exported.endsWith(`tree.${format}`));

    const editor = await openEditor(t, browser, exported);
    await editor.card("Inverter").waitFor();
    await editor.save();
    assert.equal(editor.onDisk(), original);
    const run = (file: string) => bt("run", file, "--script", "A=RS", "--ticks", "2", "--json");
    assert.equal(run(exported.replace(/\w+$/, "btc")), run(source.file));

    const inTheWay = exported.replace(/\w+$/, "btc");
    writeFileSync(inTheWay, tree("C"));
    await editor.page.reload();
    await editor.page.getByText("already exists, with other contents").waitFor();
  });
}

test("names and values from the file stay text", async (t) => {
  const markup = "<b id=injected>bold</b>";
  const text = `/// ${markup}\nnode Say { in text: String }\ntree main = #[name = "${markup}"] Say (text <- "${markup}")\ninclude "<i id=injected>.btc";\n`;
  const editor = await openEditor(t, browser, scratchFile(t, text, "<u id=injected>.btc"));
  await editor.card("Say").click();
  await editor.template("Say").hover();
  for (const place of [".card-label", ".panel", ".template-doc"]) {
    assert((await editor.page.locator(place).textContent())?.includes(markup), place);
  }
  assert.match(await editor.page.locator(".problem-list").innerText(), /<i id=injected>/);
  assert.equal(await editor.page.locator("#injected").count(), 0);
});
