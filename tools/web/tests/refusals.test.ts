// What `bt edit` refuses, asked of it without a browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { request, type OutgoingHttpHeaders } from "node:http";
import { dirname, join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { test } from "node:test";
import { scratchFile } from "./editor";
import { BT, scratchFolder, serve, type Scope } from "./harness";

const TREE = "tree main = AlwaysSuccess\n";

async function start(scope: Scope, file: string, ...flags: string[]) {
  const { url, lines } = await serve(scope, BT, ["edit", file, "--no-open", "--port", "0", ...flags]);
  const Authorization = `Bearer ${url.split("#secret=")[1] ?? ""}`;
  const send = (path: string, body?: string, more: OutgoingHttpHeaders = {}) =>
    new Promise<{ status?: number; text: string }>((resolve, reject) => {
      const headers = { Authorization, ...more };
      const sent = request(url, { path, headers, method: body === undefined ? "GET" : "POST" }, (reply) => {
        resolve(readAll(reply).then((text) => ({ status: reply.statusCode, text })));
      });
      sent.on("error", reject).end(body);
    });
  const { path, revision } = JSON.parse((await send("/file")).text) as { path: string; revision: string };
  const call = (fields: object, headers?: OutgoingHttpHeaders) =>
    send("/call", JSON.stringify({ path, revision, ...fields }), headers);
  return { url, lines, send, call };
}

test("the URL comes first and is on loopback, and other hosts and origins are refused", async (t) => {
  const file = scratchFile(t, TREE);
  const { url, lines, send, call } = await start(t, file);
  assert.match(lines[0] ?? "", /^http:\/\/127\.0\.0\.1:\d+\/#secret=[0-9a-f]{32}$/);
  const save = { action: "save", text: "// replaced\n" };
  assert.equal((await send("/file", undefined, { Host: "other.test" })).status, 403);
  assert.equal((await call(save, { Origin: "http://other.test" })).status, 403);
  assert.equal((await call({ ...save, revision: "stale" })).status, 409);
  assert.equal((await call({ ...save, path: `${file}.other` })).status, 410);
  assert.equal(readFileSync(file, "utf8"), TREE);
  assert.equal((await call(save, { Origin: new URL(url).origin })).status, 200);
  assert.equal(readFileSync(file, "utf8"), save.text);
});

test("without the secret, only the page itself is served", async (t) => {
  const file = scratchFile(t, TREE);
  const { send, call } = await start(t, file);
  const stranger = { Authorization: "" };
  for (const path of ["/file", "/drafts"]) assert.equal((await send(path, undefined, stranger)).status, 401);
  assert.equal((await call({ action: "save", text: "" }, stranger)).status, 401);
  assert.equal(readFileSync(file, "utf8"), TREE);
  assert.equal((await send("/", undefined, stranger)).status, 200);
});

test("a save writes no other file but trees nearby, and none that has changed", async (t) => {
  const file = realpathSync(scratchFile(t, TREE));
  const { call } = await start(t, file);
  const [near, notes] = [join(dirname(file), "near.btc"), join(dirname(file), "notes.txt")];
  const save = async (path: string, was: string) => {
    writeFileSync(path, "old");
    const { status } = await call({ action: "save", text: TREE, others: [{ path, was, text: "new" }] });
    return [status, readFileSync(path, "utf8")];
  };
  assert.deepEqual(await save(realpathSync(scratchFile(t, "")), "old"), [403, "old"]);
  assert.deepEqual(await save(notes, "old"), [403, "old"]);
  assert.deepEqual(await save(near, "older"), [500, "old"]);
  assert.deepEqual(await save(near, "old"), [200, "new"]);
});

test("a request that is too large or malformed is refused", async (t) => {
  const { send, call } = await start(t, scratchFile(t, TREE));
  assert.equal((await send("/call", "", { "Content-Length": 40 << 20 })).status, 413);
  assert.equal((await send("/call", "{")).status, 400);
  const to = { parent: 1e9, pin: 7, index: 0 };
  assert.equal(
    (await call({ action: "edit", text: TREE, edit: { do: "move", nodes: [1], to } })).status,
    422,
  );
  const deep = await call({ action: "view", text: `tree main = ${"Inverter { ".repeat(5000)}` });
  assert.match(deep.text, /limit of 256/);
});

test("no file is reached but the tree and its includes", async (t) => {
  const outer = scratchFolder(t);
  const file = join(outer, "trees/tree.btc");
  mkdirSync(dirname(file));
  writeFileSync(file, `include "../shared.btc";\n${TREE}`);
  writeFileSync(join(outer, "shared.btc"), "node Shared");
  writeFileSync(join(outer, "private.btc"), "node Private");
  writeFileSync(join(outer, "trees/near.btc"), "node Near");
  writeFileSync(join(outer, "trees/notes.txt"), "node Private");
  symlinkSync("../private.btc", join(outer, "trees/link.btc"));
  const { send, call } = await start(t, file);
  const including = (path: string) => `include ${JSON.stringify(path)};\n${TREE}`;
  const view = async (path: string) => (await call({ action: "view", text: including(path) })).text;

  assert.match(await view("../shared.btc"), /"name":"Shared"/);
  assert.match(await view("near.btc"), /"name":"Near"/);
  await call({ action: "save", text: including("../private.btc") });
  await send("/file");
  for (const path of [
    "../private.btc",
    join(outer, "private.btc"),
    "link.btc",
    "notes.txt",
    "x/../../private.btc",
  ]) {
    assert.match(await view(path), /a new include must be/, path);
    assert.doesNotMatch(await view(path), /Private/, path);
  }
  for (const path of ["/near.btc", "/../private.btc"]) assert.equal((await send(path)).status, 404);
});

test("declarations come from the Rust file that `--nodes` names", async (t) => {
  const rust = scratchFile(t, "behavior_tree! { node FromRust }", "main.rs");
  const { call } = await start(t, scratchFile(t, TREE), "--nodes", rust);
  assert.match((await call({ action: "view", text: "tree main = FromRust" })).text, /"problems":\[\]/);
});

test("what cannot be edited is named before anything is served", async (t) => {
  const file = scratchFile(t, TREE);
  const { url } = await start(t, file);
  for (const [args, status, message] of [
    [["-"], 2, /stdin/],
    [[dirname(file)], 1, /not a regular file/],
    [[join(dirname(file), "missing/tree.btc")], 1, /folder does not exist/],
    [[scratchFile(t, "", "main.rs")], 1, /move the tree to a \.btc file/],
    [[scratchFile(t, Buffer.from([0x41, 0xff, 0x41]))], 1, /not valid UTF-8/],
    [[scratchFile(t, "<root", "tree.xml")], 1, /tree\.xml:1/],
    [[file, "--port", new URL(url).port], 1, /cannot listen on port/],
  ] as const) {
    const ended = spawnSync(BT, ["edit", "--no-open", ...args], { encoding: "utf8", timeout: 30_000 });
    assert.deepEqual([ended.status, ended.stdout], [status, ""], args[0]);
    assert.match(ended.stderr, message);
  }
});
