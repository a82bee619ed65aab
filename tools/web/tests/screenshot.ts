// Takes docs/images/editor.png.

import { join } from "node:path";
import { openEditor, scratchFile } from "./editor";
import { launchBrowser, REPOSITORY, scoped } from "./harness";

const GUARD = `/// Whether an enemy is in sight, and where.
node SeeEnemy { out at: Spot } -> bool
/// Whether a spot is within range.
node InRange { in of: Spot } -> bool
/// Walks until it arrives.
node Walk { in to: Spot, in speed: i32 = 1 }
node Shoot { in at: Spot } -> ()
node Hide

tree main(in hp: i32 = 100) = select {
    // Staying alive comes first.
    while hp < 20 => Hide,
    while SeeEnemy (at -> enemy) => {
        if (InRange (of <- enemy)) {
            Shoot (at <- enemy)
            Wait (time <- 500ms)
        } else {
            Walk (to <- enemy, speed <- 2)
        }
    },
    _ => Repeat (n <- 3) { Patrol },
}

const GATE: Spot;
const TOWER: Spot;

tree Patrol = Sequence {
    Walk (to <- GATE)
    Walk (to <- TOWER)
}
`;

await scoped(async (scope) => {
  const browser = await launchBrowser();
  scope.after(() => browser.close());
  const options = { colorScheme: "dark", viewport: { width: 1600, height: 880 } } as const;
  const editor = await openEditor(scope, browser, scratchFile(scope, GUARD, "guard.btc"), options);
  await editor.button("Simulate").click();
  await editor.button("InRange fails").click();
  await editor.button("Walk runs").click();
  await editor.button("Step").click();
  await editor.card("Walk").and(editor.page.locator(".running")).click();
  await editor.button("Fit the tree").click();
  await editor.template("Walk").hover();
  await editor.page.screenshot({ path: join(REPOSITORY, "docs/images/editor.png") });
});
