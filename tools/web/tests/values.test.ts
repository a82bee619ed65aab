// Declaring and using Rust's values.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openEditor, scratchFile } from "./editor";
import { cardsWith, eventually, launchBrowser } from "./harness";

const browser = await launchBrowser();
after(() => browser.close());

test("types, a query, a constant and a node with an error are declared, and offered where they fit", async (t) => {
  const editor = await openEditor(
    t,
    browser,
    scratchFile(t, "tree main(in job: Job, in home: Spot) = Sequence {\n}\n"),
  );
  const { page } = editor;
  const declare = async (what: string) => {
    await editor.button("Declare something else").click();
    await editor.button(what).click();
  };
  const member = async (fields: Record<string, string>) => {
    await editor.button("Add a member").click();
    for (const [key, text] of Object.entries(fields)) await editor.field(`Member ${key}`).last().fill(text);
  };
  const offers = async (field: string) => {
    await editor.field(field).click();
    return page.locator(".offers code").allTextContents();
  };

  await declare("A Rust struct…");
  await member({ name: "x", type: "f32" });
  await editor.name("Spot", "Declare");
  await declare("A Rust enum…");
  await member({ name: "Idle" });
  await member({ name: "Build", data: "at: Spot" });
  await editor.name("Job", "Declare");
  await declare("A query…");
  await editor.field("Result").fill("f32");
  await editor.name("2far", "Declare", /is not a name/);
  await editor.name("range", "Declare");
  await declare("A constant…");
  await page.getByRole("dialog").getByLabel("Type").fill("f32");
  await editor.field("Value").fill("12.0");
  await editor.name("SIGHT", "Declare");
  await declare("A node… N");
  await editor.field("Error").fill("Job");
  await editor.button("Add a port").click();
  await editor.field("Port name").fill("far");
  await editor.field("Port type").fill("f32");
  await editor.name("Plan", "Declare");

  await editor.set("SIGHT", "9.5");
  await editor.add("Plan");
  assert.deepEqual(await offers("far"), ["home.x", "SIGHT", "self.range()"]);
  await editor.set("far", "SIGHT");
  await editor.add("match");
  await editor.set("Expression", "job");
  assert.deepEqual(await offers("Arm 1"), ["Job::Idle", "Job::Build { at }"]);
  await editor.card("main").click();
  await editor.button("Rename SIGHT").click();
  await editor.name("REACH", "Rename");
  await page.getByText("No problems").waitFor();
  await editor.save();
  assert.equal(
    editor.onDisk(),
    `use struct Spot {
    x: f32,
}
use enum Job {
    Idle,
    Build { at: Spot },
}

fn range() -> f32;

const REACH: f32 = 9.5;

node Plan { in far: f32 } -> Result<Status, Job>

tree main(in job: Job, in home: Spot) = Sequence {
    Plan (far <- REACH)
    match job {
        _ => {},
    }
}
`,
  );
});

test("a subtree takes children, and a branch binds a name", async (t) => {
  const text =
    "node Go { in to: f32 }\ntree main(in goal: Option<f32>) = Sequence {\n}\ntree twice = Repeat (n <- 2) {\n}\n";
  const editor = await openEditor(t, browser, scratchFile(t, text));
  const { page } = editor;
  await page.getByRole("tab", { name: "twice" }).click();
  await editor.change(() => page.getByLabel("Takes children").click());
  await editor.place("children", editor.card("Repeat"));
  await page.getByRole("tab", { name: "main" }).click();
  await editor.add("twice");
  await editor.add("if");
  await editor.place("let", editor.card("Drop a node here"));
  await editor.set("Expression", "let Some(to) = goal");
  await editor.place("Go", editor.pin("if", 1));
  await editor.set("to", "to");
  await page.getByText("No problems").waitFor();
  assert.match(
    await editor.text(),
    /twice \{\s+if let Some\(to\) = goal \{\s+Go [^]*twice\(children\) = .*\s+children\n/,
  );
});

test("a simulation answers a query, gives an error, and takes a value with data", async (t) => {
  const text = `use enum Fault { Lost, Blocked { by: u8 } }
fn hp() -> i32;
node Plan -> Result<(), Fault>
node Clear { in who: u8 }
tree main(in goal: Option<u8>) = twice {
    self.hp() > 20
    if let Some(who) = goal { Clear (who) }
    Plan (error -> why) || match why { Fault::Blocked { by } => Clear (who <- by), _ => AlwaysFailure }
}
tree twice(children) = Repeat (n <- 2) { children }
`;
  const editor = await openEditor(t, browser, scratchFile(t, text));
  const { page } = editor;
  const step = async (button: string, shown: RegExp) => {
    await editor.button(button).click();
    await eventually(() => page.locator("output").textContent(), shown);
  };
  await editor.button("Simulate").click();
  await step("Step", /Tick 0 .*failure/);
  assert.deepEqual(await cardsWith(page, "failure"), ["main", "twice", "self.hp() > 20"]);
  await editor.field("self.hp").fill("many");
  await editor.field("self.hp").press("Enter");
  await page.getByText("many is not a value for self.hp").waitFor();
  await editor.field("self.hp").fill("30");
  await editor.field("goal").fill("Some(2)");
  await editor.field("Plan.error").fill("Fault::Blocked { by: 7 }");
  await editor.button("Plan fails").click();
  await step("Step", /Tick 1 .*running/);
  assert.match(
    await page.locator(".events").innerText(),
    /Clear start S\s+Plan start F\s+Clear start S[^]*Plan failed: it gave the error Blocked \{ by: 7 \}/,
  );
  await step("Step back", /Tick 0 /);
  assert.equal(await editor.field("self.hp").inputValue(), "");
});
