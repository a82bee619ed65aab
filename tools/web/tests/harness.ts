// What every browser test needs: Chromium, a scratch folder, and programs that print a URL.
//
// `BT` names the `bt` to test (the debug build by default), and `CHROMIUM` or `FIREFOX` the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import {
  chromium,
  firefox,
  type Browser,
  type BrowserContextOptions,
  type Locator,
  type Page,
} from "playwright-core";

export const REPOSITORY = resolve(import.meta.dirname, "../../..");
export const TARGET = resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target");
export const BT = process.env.BT ?? join(TARGET, "debug/bt");
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);

/** Runs clean-ups at its end. A test's context is one. */
export interface Scope {
  after(cleanUp: () => unknown): void;
}

/** A scope for a script that is not a test. */
export async function scoped(run: (scope: Scope) => Promise<void>) {
  const cleanUps: (() => unknown)[] = [];
  try {
    await run({ after: (cleanUp) => void cleanUps.unshift(cleanUp) });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

const IN_FIREFOX = process.env.FIREFOX !== undefined;

/** Firefox's driver fills a field by assigning its value, which React takes for its own doing and ignores. */
const NOTICE_FILLING = `addEventListener("input", (event) => event.isTrusted || event.target._valueTracker?.setValue("\\0"), true)`;

/** For a test that needs what only Chromium lets a driver do, such as granting the clipboard. */
export const CHROMIUM_ONLY = { skip: IN_FIREFOX };

export function launchBrowser(): Promise<Browser> {
  if (IN_FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "install chromium, or name a browser in CHROMIUM");
  const quiet = ["background-networking", "component-update", "sync", "quic"].map(
    (name) => `--disable-${name}`,
  );
  return chromium.launch({ executablePath, args: [...quiet, "--no-first-run"] });
}

export function scratchFolder(scope: Scope): string {
  const folder = mkdtempSync(join(tmpdir(), "bracetree-"));
  scope.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

// The programs keep secrets and drafts there, and must not touch the user's own.
const state = (process.env.XDG_STATE_HOME = mkdtempSync(join(tmpdir(), "bracetree-state-")));
process.on("exit", () => rmSync(state, { recursive: true, force: true }));

/** Runs `bt` to its end, and gives what it printed. Throws if it fails. */
export const bt = (...args: string[]) => execFileSync(BT, args, { encoding: "utf8" });

/** Starts a program and waits for the first URL on its stdout. `lines` goes on growing. */
export async function serve(scope: Scope, program: string, args: string[], cwd?: string) {
  const child = spawn(program, args, { cwd, stdio: "pipe" });
  let complaints = "";
  child.stderr.on("data", (chunk: Buffer) => (complaints += chunk.toString()));
  const stop = async () => {
    if (child.kill()) await once(child, "exit");
  };
  scope.after(stop);
  const lines: string[] = [];
  const url = await new Promise<string>((found, failed) => {
    child
      .on("error", failed)
      .on("close", () => failed(new Error(`${program} ended without printing a URL:\n${complaints}`)));
    createInterface(child.stdout).on("line", (line) => {
      lines.push(line);
      const url = /http:\/\/\S+/.exec(line);
      if (url) found(url[0]);
    });
  });
  return { url, lines, child, stop };
}

/** A page in a new profile. An uncaught error, a breach of the page's policy or a request elsewhere fails the scope. */
export async function openPage(
  scope: Scope,
  browser: Browser,
  url: string,
  options: BrowserContextOptions = {},
) {
  const context = await browser.newContext({ viewport: { width: 1500, height: 900 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  if (IN_FIREFOX) await context.addInitScript(NOTICE_FILLING);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(`${String(error)}\n${error.stack ?? ""}`));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(`asked for ${request.url()}`);
  });
  scope.after(async () => {
    await context.close();
    // Thrown later, since a clean-up that throws would keep the others from stopping their programs.
    if (faults.length > 0) setImmediate(() => assert.fail(faults.join("\n")));
  });
  await page.goto(url);
  return page;
}

/** Reads until the value is the expected one, or matches it if that is a pattern. */
export async function eventually<T>(read: () => T | Promise<T>, expected: T | RegExp) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      const value = await read();
      if (expected instanceof RegExp) assert.match(String(value), expected);
      else assert.deepEqual(value, expected);
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(40);
    }
  }
}

/** The cards with a title. */
export const card = (page: Page, title: string) => page.locator(`.card[data-title=${JSON.stringify(title)}]`);

/** The titles of the cards in sight that have a status, parents first. */
export const cardsWith = (page: Page, status: string) =>
  page
    .locator(`.card[data-status=${status}]`)
    .evaluateAll((cards) => cards.map((card) => card.dataset.title));

/** The titles of the cards that the links with a status lead to. */
export const linksWith = (page: Page, status: string) =>
  page
    .locator(`[data-link][data-status=${status}]`)
    .evaluateAll((links) => links.map((link) => link.dataset.to));

export interface Point {
  x: number;
  y: number;
}

export async function centre(target: Locator | Point): Promise<Point> {
  if ("x" in target) return target;
  await target.scrollIntoViewIfNeeded();
  const box = await target.boundingBox();
  assert(box, "the element is not shown");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Drags with the real mouse. */
export async function drag(page: Page, from: Locator | Point, to: Locator | Point) {
  const [start, end] = [await centre(from), await centre(to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x + 4, start.y + 4);
  await page.mouse.move(start.x + 8, start.y + 8);
  await page.mouse.move(end.x, end.y, { steps: 4 });
  await page.mouse.up();
}
