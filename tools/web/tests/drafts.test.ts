// No work goes without the user's choice.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { anotherTab, openEditor, scratchFile } from "./editor";
import { bt, eventually, launchBrowser } from "./harness";

const browser = await launchBrowser();
after(() => browser.close());

const tree = (...leaves: string[]) =>
  `node A\nnode B\nnode C\ntree main = Sequence { ${leaves.join(" ")} }\n`;

test("a draft that is not answered outlasts further edits, and so do they", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, tree("A")));
  const offers = editor.button("Restore them");
  await editor.add("B");
  await editor.reload();
  await offers.waitFor();
  await editor.add("C");
  await editor.change(() => offers.click());
  assert.equal(await editor.text(), tree("A", "B"));
  await editor.reload();
  await eventually(() => offers.count(), 2);
  await editor.change(() => offers.last().click());
  assert.equal(await editor.text(), tree("A", "C"));
  await editor.button("Discard them").click();
  await editor.save();
  await editor.reload();
  await editor.add("A");
  assert.equal(await offers.count(), 0);
});

test("eight tabs work, and a draft outlasts another's save and is found from another port", async (t) => {
  const first = await openEditor(t, browser, scratchFile(t, tree("A")));
  const kept = first.page.waitForResponse(
    (reply) => reply.url().endsWith("/call") && reply.headers()["content-length"] === "5",
  );
  await first.add("B");
  await kept;
  let last = await anotherTab(first.page, first.file, first.server.url);
  for (let tabs = 2; tabs < 8; tabs++) last = await anotherTab(first.page, first.file, first.server.url);
  await last.add("C");
  await last.save();

  const later = await openEditor(t, browser, first.file);
  await later.change(() => later.button("Restore them").click());
  assert.equal(await later.text(), tree("A", "B"));
  await later.page.getByText("has changed on disk").waitFor();
});

test("a draft of the first release is still offered", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, tree("A")));
  const path = await editor.page.locator(".file-name").getAttribute("title");
  const draft = [
    `bracetree.1.draft.${path ?? ""}`,
    JSON.stringify({ text: tree("C"), revision: "0" }),
  ] as const;
  await editor.page.evaluate(([key, value]) => localStorage.setItem(key, value), draft);
  await editor.reload();
  await editor.change(() => editor.button("Restore them").click());
  assert.equal(await editor.text(), tree("C"));
});

test("what was saved from an imported file is what a reload shows", async (t) => {
  const xml = scratchFile(t, "", "tree.xml");
  bt("convert", scratchFile(t, tree("A")), "-o", xml);
  const editor = await openEditor(t, browser, xml);
  const [translated, saved] = [await editor.text(), xml.replace(/xml$/, "btc")];
  await editor.add("AlwaysFailure");
  await editor.save();
  await editor.reload();
  await editor.card("AlwaysFailure").waitFor();
  await editor.change(() => editor.button("Start again from tree.xml").click());
  assert.equal(await editor.text(), translated);
  assert.match(readFileSync(saved, "utf8"), /AlwaysFailure/);
});

test("a typed or refused value is unsaved, and stays until it is mended or discarded", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, tree("A", "Wait (time <- 1s)")));
  const state = () => editor.page.locator(".save-state").textContent();
  await editor.card("Wait").click();
  await editor.field("time").fill("2s +");
  await eventually(state, "Unsaved");
  await editor.card("A").click();
  await editor.button("Show it").waitFor();
  await editor.reload();
  await editor.button("Restore them").click();
  await editor.button("Show it").click();
  assert.equal(await editor.field("time").inputValue(), "2s +");
  await editor.card("A").click();
  await editor.button("Discard it").click();
  await eventually(state, "Saved");
});
