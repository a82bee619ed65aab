// These tests run the real `bt`, from the variable BT or else from the checkout's debug build.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { findBt, startGraphEditor } from "../src/bt";

const bt = () =>
  findBt(process.env.BT ?? "target/debug/bt", path.resolve(__dirname, "../../.."), process.env);
const folder = mkdtempSync(path.join(tmpdir(), "bracetree-"));
after(() => rmSync(folder, { recursive: true }));

function create(name: string, text = ""): string {
  const file = path.join(folder, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text, { mode: 0o755 });
  return file;
}

test("bt is looked for in the setting, on PATH, and in Cargo's folder", () => {
  const [onPath, inCargo, own] = [create("path/bt"), create("cargo/bin/bt"), create("tools/bt")];
  const env = { PATH: path.dirname(onPath), CARGO_HOME: path.join(folder, "cargo") };
  assert.equal(findBt("tools/bt", folder, env), own);
  assert.equal(findBt(own, undefined, env), own);
  assert.equal(findBt("", folder, env), onPath);
  assert.equal(findBt("", folder, { ...env, PATH: "" }), inCargo);
});

test("a missing bt is explained", () => {
  const env = { PATH: folder, CARGO_HOME: folder };
  assert.throws(() => findBt("", folder, env), /cargo install.*bracetree\.path/);
  assert.throws(() => findBt(folder, folder, env), /which is not a program/);
});

test("the graph editor starts and gives its address", async (context) => {
  const editor = startGraphEditor(bt(), create("a tree.btc", "tree main = AlwaysSuccess\n"));
  context.after(() => editor.process.kill());
  const page = await fetch(await editor.url);
  assert.equal(page.status, 200);
  assert.match(await page.text(), /<html/i);
});

test("the graph editor is given the files of declarations", async (context) => {
  const editor = startGraphEditor(bt(), create("b.btc"), [create("plain.rs", "fn main() {}")]);
  context.after(() => editor.process.kill());
  await assert.rejects(editor.url, /no `behavior_tree!` call in .*plain\.rs/);
});

test("a graph editor that cannot start says why", async (context) => {
  const directory = path.dirname(create("folder.btc/inside"));
  const editor = startGraphEditor(bt(), directory);
  context.after(() => editor.process.kill());
  await assert.rejects(editor.url, /^(?!.*Usage).*error: .*folder\.btc/s);
});
