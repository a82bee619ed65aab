// How long the editor takes to show a large tree and an edit to it. `npm run bench -- 10000` sets the size.
//
// Times are taken in the page. Each ends once the frame that shows the result has been painted.

import { largeTree, openEditor, scratchFile } from "./editor";
import { BT, launchBrowser, scoped } from "./harness";

const NODES = Number(process.argv[2] ?? 1000);
const ROUNDS = 11;

/** Runs in the page. Notes the time from the last key, or else from the navigation, to each new drawing. */
const PROBE = `
  let start = 0, drawn;
  const times = [];
  window.nextTime = async () => {
    for (let waits = 0; times.length === 0; waits++) {
      if (waits > 1500) throw new Error("nothing new was drawn");
      await new Promise((wake) => setTimeout(wake, 20));
    }
    return times.pop();
  };
  addEventListener("keydown", (event) => (start = event.timeStamp), true);
  new MutationObserver(() => {
    const revision = document.querySelector("main:has(.card, .overview)")?.dataset.revision;
    if (revision === drawn) return;
    drawn = revision;
    requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - start)));
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-revision"] });
`;

await scoped(async (scope) => {
  const browser = await launchBrowser();
  scope.after(() => browser.close());
  const editor = await openEditor(scope, browser, scratchFile(scope, largeTree(NODES)));
  const { page } = editor;
  await page.addInitScript(PROBE);

  const measure = async (name: string, budget: number, action: (round: number) => Promise<unknown>) => {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      await action(round);
      times.push(await page.evaluate<number>("nextTime()"));
    }
    times.sort((a, b) => a - b);
    const [median, worst] = [times[ROUNDS >> 1], times.at(-1)].map((time) => Math.round(time ?? NaN));
    console.log(`${name.padEnd(36)} median ${median ?? ""} ms, worst ${worst ?? ""} ms, budget ${budget} ms`);
  };
  const reorder = (round: number) => page.keyboard.press(round % 2 === 0 ? "Alt+ArrowDown" : "Alt+ArrowUp");

  console.log(`${NODES} nodes, ${ROUNDS} rounds, ${BT}`);
  await measure("First paint", 2000, () => page.reload());
  for (let depth = 0; depth < 3; depth++) await page.keyboard.press("ArrowRight");
  await measure("Move a sixth of the tree", 200, reorder);
  await measure("Undo", 200, () => page.keyboard.press("Control+z"));
  await page.keyboard.press("f");

  await measure("Move it, with the whole tree in sight", 200, reorder);
});
