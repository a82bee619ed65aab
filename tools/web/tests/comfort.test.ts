// Keys, small windows and contrast.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openEditor, scratchFile } from "./editor";
import { eventually, launchBrowser } from "./harness";
import { faintTexts } from "./legibility";

const browser = await launchBrowser();
after(() => browser.close());

const GUARD = `node SeeEnemyNearby -> bool // looks
node Attack { in power: i32 }
tree main(in hp: i32 = 100) = Fallback {
    if hp < 20 { Timeout (time <- 1s) { Rest } }
    SeeEnemyNearby && Attack (power <- 2)
}
tree Rest = Attack (power <- 0)
tree Spare = Rest
`;

test("keys are shortcuts after a click on a control, and the control's own after Tab", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, GUARD));
  const { keyboard } = editor.page;
  await editor.card("Fallback").click();
  await editor.field("Type").focus();
  await keyboard.press("ArrowLeft");
  await eventually(() => editor.page.locator(".card.selected").getAttribute("data-title"), "main");
  assert.equal(await editor.text(), GUARD);

  await editor.button("Simulate").click();
  await editor.button("Step").click();
  await keyboard.press(" ");
  await editor.button("Pause").click();
  await editor.button("Simulate").focus();
  await keyboard.press("Tab");
  await keyboard.press(" ");
  await editor.page.locator(".text").waitFor({ state: "hidden" });
});

test("a small window keeps Save, the canvas and the leaves' names", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, GUARD));
  await editor.button("Simulate").click();
  for (const width of [900, 640, 400]) {
    await editor.page.setViewportSize({ width, height: 700 });
    const parts = [
      editor.button("Save"),
      editor.page.locator(".canvas"),
      editor.page.locator(".leaf > span").last(),
    ];
    const [save, canvas, leaf] = await Promise.all(parts.map((part) => part.boundingBox()));
    assert(save && save.x + save.width <= width, `Save at ${width}`);
    assert(canvas && canvas.width >= 380 && canvas.height >= 200, `the canvas at ${width}`);
    assert(leaf && leaf.width >= 100, `a leaf at ${width}`);
  }
});

for (const theme of ["light", "dark"] as const) {
  test(`all text has a contrast of 4.5:1 in the ${theme} theme`, async (t) => {
    const editor = await openEditor(t, browser, scratchFile(t, GUARD));
    if (theme === "dark") await editor.button("Dark theme").click();
    await editor.button("Simulate").click();
    await editor.button("Attack runs").click();
    await editor.button("Step").click();
    await editor.page.locator(".outcome").waitFor();
    await editor.card("Fallback").click({ button: "right" });
    assert.deepEqual(await faintTexts(editor.page), []);
  });
}
