import assert from "node:assert/strict";
import { after, test } from "node:test";
import { largeTree, openEditor, scratchFile } from "./editor";
import { bt, centre, drag, eventually, launchBrowser } from "./harness";

const browser = await launchBrowser();
after(() => browser.close());

const NODES = "node A\nnode B\nnode C\n\n";
const sequence = (...lines: string[]) =>
  `${NODES}tree main = Sequence {\n${lines.map((line) => `    ${line}\n`).join("")}}\n`;

test("an attacker is built by mouse from an empty file, saved and run", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, ""));
  const { page } = editor;
  await editor.declare("PlayerNear", "Condition");
  await editor.declare("Attack", "Action");
  await editor.declare("Chase", "Action");

  await editor.place("if", editor.card("Sequence"));
  await editor.place("PlayerNear", editor.card("Drop a node here"));
  await editor.place("Attack", editor.pin("if", 1));

  // One node is added by pulling a link out of a pin, and one is put down loose and then linked.
  const attack = await centre(editor.card("Attack"));
  await drag(page, editor.pin("if", 1), { x: attack.x, y: attack.y + 120 });
  await editor.change(() => page.getByRole("dialog").getByText("WaitTicks", { exact: true }).click());
  await editor.set("n", "2");
  await editor.place("Chase", { x: attack.x, y: attack.y + 220 });
  await page.getByText("not connected", { exact: true }).waitFor();
  await editor.change(() => drag(page, editor.pin("if", 2), editor.pin("Chase", "in")));

  await editor.save();
  assert.equal(
    editor.onDisk(),
    `node PlayerNear -> bool
node Attack
node Chase

tree main = Sequence {
    if (PlayerNear) {
        Attack
        WaitTicks (n <- 2)
    } else {
        Chase
    }
}
`,
  );
  const run = bt("run", editor.file, "--ticks", "4", "--script", "PlayerNear=FSSS", "--json");
  assert.deepEqual(
    run
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line) as unknown),
    [
      { status: "S", events: ["PlayerNear start F", "Chase start S"] },
      { status: "R", events: ["PlayerNear start S", "Attack start S"] },
      { status: "R", events: [] },
      { status: "S", events: [] },
    ],
  );
});

test("a drag reorders siblings with their comments, and undo and redo follow", async (t) => {
  const before = sequence("// first", "A", "B   // second", "C");
  const editor = await openEditor(t, browser, scratchFile(t, before));
  const last = await centre(editor.card("C"));
  await editor.change(() => drag(editor.page, editor.card("A"), { x: last.x, y: last.y + 40 }));
  const reordered = sequence("B   // second", "C", "// first", "A");
  assert.equal(await editor.text(), reordered);
  await eventually(() => editor.card("A").locator(".card-order").textContent(), "3");

  await editor.change(() => editor.page.keyboard.press("Control+z"));
  assert.equal(await editor.text(), before);
  assert.equal(await editor.card("A").locator(".card-order").textContent(), "1");
  await editor.change(() => editor.button("Redo").click());
  await editor.save();
  assert.equal(editor.onDisk(), reordered);
});

test("links re-parent and disconnect, and an unconnected node outlasts a save", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, sequence("A", "Race { B }", "C")));
  const { page } = editor;
  await editor.change(() => drag(page, editor.pin("A", "in"), editor.pin("Race")));
  assert.equal(await editor.text(), sequence("Race { A B }", "C"));
  await drag(page, editor.pin("Race"), editor.card("Sequence"));
  await page.getByText("A node cannot go beneath itself").waitFor();

  const link = await centre(page.locator('[data-to="C"] .link-reach'));
  await page.mouse.click(link.x, link.y);
  await editor.change(() => page.keyboard.press("Delete"));
  await editor.save();
  bt("check", editor.file);
  await page.reload();
  await eventually(() => page.locator(".problem-list").textContent(), /C is not connected/);
  await editor.change(() => drag(page, editor.pin("Sequence"), editor.card("C")));
  assert.equal(await editor.text(), sequence("Race { A B }", "C"));
});

test("the keyboard selects, copies, pastes, wraps, reorders and deletes", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const editor = await openEditor(t, browser, scratchFile(t, sequence("A", "B")), { permissions });
  const { page } = editor;
  const press = (key: string) => editor.change(() => page.keyboard.press(key));
  await editor.card("A").click();
  await page.keyboard.press("Control+c");
  await eventually(() => page.evaluate(() => navigator.clipboard.readText()), "A\n");
  await page.keyboard.press("ArrowDown");
  await press("Control+v");
  assert.equal(await editor.text(), sequence("A", "B", "A"));
  await press("Alt+ArrowUp");
  assert.equal(await editor.text(), sequence("A", "A", "B"));
  await page.keyboard.press("w");
  await page.keyboard.type("invert");
  await press("Enter");
  await press("Control+d");
  const inverter = ["Inverter {", "    A", "}"];
  assert.equal(await editor.text(), sequence("A", ...inverter, ...inverter, "B"));
  await editor.card("B").click({ modifiers: ["Shift"] });
  await press("Delete");
  await page.keyboard.press("Control+s");
  await eventually(editor.onDisk, sequence("A", ...inverter));
});

test("a box selects several nodes", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, sequence("A", "B", "C")));
  const [first, second] = [await centre(editor.card("A")), await centre(editor.card("B"))];
  await editor.page.keyboard.down("Shift");
  await drag(editor.page, { x: first.x + 120, y: first.y - 60 }, second);
  await editor.page.keyboard.up("Shift");
  await editor.change(() => editor.button("Delete them").click());
  assert.equal(await editor.text(), sequence("C"));
});

test("a port offers the values of its type, and says why it refuses one", async (t) => {
  const text = `const HOME: Spot;
node See { out at: Spot, out count: i32 }
node Walk { in to: Spot }
tree main(in goal: Spot) = Sequence { See (at -> enemy, count -> n) Walk }
`;
  const editor = await openEditor(t, browser, scratchFile(t, text));
  const offers = () => editor.page.getByRole("option").locator("code").allTextContents();
  await editor.card("See").click();
  await editor.field("at").click();
  assert.deepEqual(await offers(), ["enemy"]);

  await editor.card("Walk").and(editor.page.locator(".error")).click();
  await editor.field("to").fill("1 +");
  await editor.field("to").press("Enter");
  await eventually(() => editor.page.locator(".refusal").textContent(), /Expected a value/);
  await editor.field("to").fill("");
  assert.deepEqual(await offers(), ["goal", "enemy", "HOME"]);
  await editor.change(() => editor.page.getByRole("option", { name: "enemy" }).click());
  assert.equal(await editor.text(), text.replace("Walk }", "Walk (to <- enemy) }"));
  await editor.page.getByText("No problems").waitFor();

  await editor.card("main").click();
  await editor.button("Add a parameter").click();
  await editor.field("Port name").fill("hp");
  await editor.field("Port type").fill("i32");
  await editor.change(() => editor.button("Add").click());
  assert.match(await editor.text(), /tree main\(in goal: Spot, in hp: i32\) =/);
});

test("the text and the graph follow each other, with diagnostics on both", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, "// 😀 é\n" + sequence("A", "B")));
  const { page } = editor;
  await editor.card("B").click();
  assert.deepEqual(await page.locator(".selected-line").allTextContents(), ["    B"]);
  await page.locator(".cm-line").nth(6).click();
  await eventually(() => page.locator(".card.selected").getAttribute("data-title"), "A");

  await page.keyboard.type("\nAlwaysSucess");
  await editor.card("AlwaysSucess").and(page.locator(".error")).waitFor();
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "AlwaysSucess");
  await editor.change(() =>
    page.locator(".problem-list").getByRole("button", { name: "Use AlwaysSuccess" }).click(),
  );
  await editor.card("AlwaysSuccess").waitFor();

  await page.locator(".cm-line").nth(6).click();
  await page.keyboard.type(" Race {");
  await page.getByText("The text has a syntax error").waitFor();
  await editor.template("C").click();
  await page.getByText("Mend the syntax error in the text first").waitFor();
});

test("nodes fold, subtrees open, and the layout and theme turn", async (t) => {
  const text = sequence("Race { A B }", "Sub") + "tree Sub = C\n";
  const editor = await openEditor(t, browser, scratchFile(t, text), { colorScheme: "light" });
  const { page } = editor;
  await editor.card("Race").dblclick();
  await editor.card("A").waitFor({ state: "detached" });
  await editor.place("C", editor.card("Sequence"));
  await editor.button("Unfold 2 nodes").click();
  await editor.card("A").waitFor();

  await editor.card("Sub").dblclick();
  await eventually(() => page.locator(".card").allTextContents(), ["Sub", "C"]);
  await editor.button("Back to main").click();

  await editor.button("Lay out top down").click();
  await eventually(
    async () => (await centre(editor.card("A"))).y === (await centre(editor.card("B"))).y,
    true,
  );
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await background(), "rgb(255, 255, 255)");
  await editor.button("Dark theme").click();
  assert.equal(await background(), "rgb(26, 29, 36)");
});

test("a search finds a node that is folded away in another tree", async (t) => {
  const text = sequence("Sub") + 'tree Sub = Race { Race { #[name = "needle"] A } Race { B } }\n';
  const editor = await openEditor(t, browser, scratchFile(t, text));
  await editor.button("Fold all").click();
  await editor.page.keyboard.press("Control+f");
  await editor.page.keyboard.type("Needle");
  await eventually(() => editor.page.locator(".card.selected").getAttribute("data-title"), "A");
  assert.equal(await editor.card("B").count(), 0);
  await editor.button("Unfold all").click();
  await editor.card("B").waitFor();
});

test("a node dropped on a link goes between its ends, and an unknown one can be declared", async (t) => {
  const editor = await openEditor(t, browser, scratchFile(t, sequence("A", "Jump (height <- 2)")));
  await editor.place("Retry", await centre(editor.page.locator('[data-to="A"] .link-reach')));
  await editor.card("Jump").click();
  await editor.button("Declare it…").click();
  await editor.field("Port type").fill("u8");
  await editor.change(() => editor.button("Declare").click());
  const expected = sequence("Retry (n <- 3) {", "    A", "}", "Jump (height <- 2)");
  assert.equal(await editor.text(), expected.replace("C\n", "C\nnode Jump { in height: u8 }\n"));
  await editor.page.getByText("No problems").waitFor();
});

test("a new tree gets a match with arms, and its root another type", async (t) => {
  const start = "enum Gear { Low, High }\nnode A\ntree main = A\n";
  const editor = await openEditor(t, browser, scratchFile(t, start));
  const { page } = editor;
  await editor.button("New tree").click();
  await editor.field("Name").fill("Drive");
  await editor.change(() => editor.button("Add").click());
  await editor.change(() => editor.field("Type").selectOption("Fallback"));
  await editor.change(() => editor.template("var").click());
  await editor.set("Expression", "var gear = Gear::Low");
  await editor.change(() => editor.template("match").click());
  await editor.set("Expression", "gear");
  await editor.field("New arm").click();
  await editor.change(() => page.getByRole("option", { name: "Gear::High" }).click());
  await editor.place("A", editor.pin("match gear", 0));
  assert.equal(
    await editor.text(),
    `${start}
tree Drive = Fallback {
    var gear = Gear::Low
    match gear {
        Gear::High => {
            A
        },
        _ => {},
    }
}
`,
  );
});

test("an unconnected node stays where it is dragged, and the minimap pans", async (t) => {
  const text = sequence("A") + "\n//~ unconnected(v1) in main at 100 100\n//~ B\n";
  const editor = await openEditor(t, browser, scratchFile(t, text));
  const from = await centre(editor.card("B"));
  await editor.change(() => drag(editor.page, from, { x: from.x + 200, y: from.y + 100 }));
  assert.match(await editor.text(), /in main at (29\d|300) (19\d|200)\n/);
  const before = await centre(editor.card("main"));
  await editor.field("Minimap").click({ position: { x: 20, y: 50 } });
  await eventually(async () => (await centre(editor.card("main"))).x > before.x + 100, true);
});

test("the palette is searched by name and by docs", async (t) => {
  const editor = await openEditor(
    t,
    browser,
    scratchFile(t, "/// Runs from danger.\nnode Flee\ntree main = Flee\n"),
  );
  const listed = () => editor.page.locator(".template").allTextContents();
  await editor.field("Search nodes").fill("selector");
  assert.deepEqual(await listed(), ["Fallback"]);
  await editor.field("Search nodes").fill("danger");
  assert.deepEqual(await listed(), ["Flee"]);
  assert.match(await editor.page.locator(".template-doc").innerText(), /Runs from danger\./);
});

test("a tree of 1,000 nodes is edited at its far end, with elements only for what is in sight", async (t) => {
  const text = largeTree(1000);
  const editor = await openEditor(t, browser, scratchFile(t, text));
  const { page } = editor;
  assert((await page.locator(".card").count()) < 100);
  await editor.button("Fit the tree").click();
  await page.locator(".links.overview").waitFor();
  await page.getByTitle("Zoom to 100%").click();

  await page.locator(".cm-line").first().click();
  await page.keyboard.press("Control+End");
  const line = page.locator(".cm-line", { hasText: "power <-" }).last();
  const power = /power <- \d+/.exec(await line.innerText())?.[0] ?? "";
  await line.getByText(/^Act/).click();
  await page.locator(".card.selected", { hasText: power.replace("<-", "←") }).waitFor();
  await editor.set("power", "-1");
  await editor.save();
  assert.equal(editor.onDisk(), text.replace(power, "power <- -1"));
});
