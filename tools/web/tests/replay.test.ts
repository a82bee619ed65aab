import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { crc32 } from "node:zlib";
import { scratchFile } from "./editor";
import {
  BT,
  cardsWith,
  eventually,
  launchBrowser,
  linksWith,
  REPOSITORY,
  serve,
  type Scope,
} from "./harness";
import { faintTexts } from "./legibility";
import { openViewer } from "./viewer";

const browser = await launchBrowser();
after(() => browser.close());

const FIXTURE = readFileSync(join(REPOSITORY, "tests/live/fixtures/version-1.btrec"));

async function replay(scope: Scope, bytes: Buffer) {
  const server = await serve(scope, BT, ["replay", scratchFile(scope, bytes, "run.btrec"), "--no-open"]);
  return openViewer(scope, browser, server.url, { viewport: { width: 1900, height: 1000 } });
}

test("a recording is stepped through, with its paths, values and causes", async (t) => {
  const viewer = await replay(t, FIXTURE);
  const { page } = viewer;
  assert.deepEqual(
    [await viewer.tick(), await viewer.running(), await viewer.value("enemy")],
    [0, [], "unset"],
  );
  assert.match(
    await viewer.section("Why it failed"),
    /ReactiveFallback\s+Inverter\s+AlwaysSuccess\s+AlwaysSuccess succeeded/,
  );
  await viewer.card("if").click();
  assert.match(
    await viewer.section("Why it failed"),
    /if\s+Walk\s+Walk failed: enemy is unset\s+trees.rs:25:75/,
  );

  await viewer.button("Next tick").click();
  const path = ["ReactiveFallback", "Sequence", "Timeout", "Approach", "Sequence", "Walk"];
  await eventually(viewer.running, ["main", ...path]);
  assert.deepEqual(await linksWith(page, "running"), path);
  assert.deepEqual([await viewer.value("enemy"), await viewer.value("tries")], ["[5, -1]", "1"]);

  await page.keyboard.press("]");
  await eventually(viewer.tick, 3);
  assert.deepEqual(await cardsWith(page, "halted"), ["Approach", "Sequence", "Walk"]);
  await viewer.card("Timeout").click();
  assert.match(await viewer.section("Why it failed"), /Timeout failed: its time ran out/);
  await viewer.card("Inverter").click();
  await viewer.button("in tick 0").click();
  await eventually(viewer.tick, 0);

  await viewer.button("Play").click();
  await eventually(viewer.running, ["Juggler", "TakeTurns", "Rest"]);
  await viewer.pick("sleeper");
  await eventually(viewer.running, ["Sleeper", "Sequence", "Rest"]);
  await page.keyboard.press("Home");
  await eventually(viewer.running, ["Sleeper", "Sequence", "WaitTicks"]);
});

test("another agent of a recording is shown at the same moment, and so is the list", async (t) => {
  const viewer = await replay(t, FIXTURE);
  const { page } = viewer;
  const listed = () =>
    page.locator(".agent").evaluateAll((rows) => rows.map((row) => row.getAttribute("title")));
  await eventually(listed, ["guard: failure", "sleeper: running"]);
  await page.getByLabel("Speed").selectOption("60");
  await page.evaluate(() => (location.hash = "agent=guard&tick=3"));
  await eventually(listed, ["guard: success", "sleeper: running"]);
  await viewer.button("Next tick").click({ clickCount: 2 });
  await eventually(viewer.tick, 5);
  // The sleeper ticks less often.
  for (const [name, tick] of [
    ["sleeper", 1],
    ["guard", 5],
    ["sleeper", 1],
  ] as const) {
    await viewer.pick(name);
    assert.deepEqual([await viewer.tick(), await page.getByLabel("Speed").inputValue()], [tick, "60"]);
  }
  await eventually(() => new URL(page.url()).hash, "#agent=sleeper&tick=1");
  await page.reload();
  await eventually(viewer.running, ["Sleeper", "Sequence", "WaitTicks"]);
  assert.equal(await viewer.tick(), 1);
});

test("a recording of version 1 tells what caused a halt", async (t) => {
  const viewer = await replay(t, FIXTURE);
  await viewer.page.keyboard.press("}");
  await eventually(viewer.tick, 3);
  assert.match(await viewer.section("Halts"), /Halted by Timeout because its time ran out, in this tick/);
  assert.deepEqual(await viewer.outline("Halts"), ["Approach", "Sequence", "Walk"]);
  assert.match((await viewer.page.locator(".scrubber .halts").getAttribute("d")) ?? "", /^M3 /);
});

test("Space and the arrows work after a click on a button or on the speed list", async (t) => {
  const viewer = await replay(t, FIXTURE);
  const { page } = viewer;
  await viewer.button("Next tick").click();
  await eventually(viewer.tick, 1);
  await page.getByLabel("Speed").focus();
  await page.getByLabel("Speed").selectOption("2");
  await page.keyboard.press("ArrowRight");
  await eventually(viewer.tick, 2);
  assert.equal(await page.getByLabel("Speed").inputValue(), "2");
  await viewer.button("Previous tick").click();
  await page.keyboard.press("Space");
  await viewer.button("Pause").waitFor();
});

test("ticks that are missing are pointed out", async (t) => {
  const viewer = await replay(t, written("Node", 1, [0, 1, 9]));
  assert.notEqual(await viewer.page.locator(".scrubber .gaps").getAttribute("d"), "");
  await viewer.page.keyboard.press("End");
  await viewer.page.getByText("7 missing before it").waitFor();
});

/** A recording of ticks in which the last of `leaves` runs. It is written as docs/recordings.md says. */
function written(name: string, leaves: number, numbers = [0]): Buffer {
  const number = (n: number): number[] => (n < 128 ? [n] : [(n % 128) + 128, ...number(Math.floor(n / 128))]);
  const text = (words: string, offset = 0) => [
    ...number(Buffer.byteLength(words) + offset),
    ...Buffer.from(words),
  ];
  const word = (n: number) => Buffer.from(Uint32Array.of(n).buffer);
  const record = (kind: number, content: number[]) => {
    const head = [kind, ...word(content.length)];
    const checked = Buffer.from([...head, head.reduce((check, byte) => check ^ byte, 255), ...content]);
    return Buffer.concat([checked, word(crc32(checked))]);
  };
  const nodes = Array.from({ length: leaves + 1 }, (_, id) => [
    ...number(id),
    id ? 0 : 2,
    1,
    1,
    1,
    0,
    1,
    1,
    1,
  ]);
  const texts = [2, ...text(""), ...text(name)];
  const tree = [
    ...Buffer.alloc(16),
    ...text(name),
    ...texts,
    ...number(leaves + 1),
    ...nodes.flat(),
    1,
    0,
    ...text(name),
  ];
  const events = [8 * 0 + 4, 8 * leaves + 4, 8 * leaves + 2, 8 * 0 + 2].flatMap((event) => number(event + 1));
  const ticks = numbers.map((tick) => record(4, [0, 0, 2, tick, 0, ...events, 0, ...text(name, 2)]));
  return Buffer.concat([FIXTURE.subarray(0, 12), record(2, text(name)), record(3, tree), ...ticks]);
}

test("names and values stay text, and a missing end is pointed out", async (t) => {
  const markup = "<img src=x onerror=alert(1)></script>";
  const viewer = await replay(t, written(markup, 1));
  assert.equal(await viewer.value(markup), markup);
  assert.deepEqual(await viewer.running(), [markup, markup, markup]);
  assert.equal(await viewer.page.locator("img").count(), 0);
  assert.match(await viewer.page.getByRole("status").innerText(), /up to its last whole tick/);
});

test("the running leaf of a tree of 5,000 nodes is brought into sight", async (t) => {
  const viewer = await replay(t, written("Node", 5000));
  const leaf = viewer.page.locator(".card.kind-action[data-status=running]");
  assert.equal(await leaf.count(), 0);
  await viewer.button("Keep running node in sight").click();
  await leaf.waitFor();
  assert((await viewer.page.locator(".card").count()) < 100);
});

test("a recording shows sleep, what keeps a tree awake, a skipped node and an error", async (t) => {
  const viewer = await replay(t, readFileSync(join(REPOSITORY, "tests/live/fixtures/version-2.btrec")));
  const { page } = viewer;
  const next = async (words: RegExp) => {
    await page.keyboard.press("ArrowRight");
    await eventually(() => viewer.section("Active path"), words);
  };
  assert.match(await viewer.section("Active path"), /Asleep until its clock reads 1.5 s, for Wait/);
  assert.deepEqual(await cardsWith(page, "sleeping"), ["main", "select", "Wait"]);
  await page.getByTitle("robot: sleeping").waitFor();
  await next(/Asleep until it is woken/);
  await next(/Drive\s+stopping/);
  await next(/Kept awake by Pace/);
  await viewer.card("Pace").getByText("awake").waitFor();
  assert.deepEqual(await cardsWith(page, "skipped"), ["Skip"]);
  assert.deepEqual(await faintTexts(page), []);
  await viewer.card("Plan").click();
  assert.match(await viewer.section("Why it failed"), /Plan failed: it gave the error "no path"/);
});
