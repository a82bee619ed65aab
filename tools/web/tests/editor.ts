// The editor as a user handles it.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, BrowserContextOptions, Dialog, Locator, Page } from "playwright-core";
import { BT, card, drag, eventually, openPage, scratchFolder, serve, type Scope } from "./harness";

export class Editor {
  constructor(
    readonly page: Page,
    readonly file: string,
  ) {}

  card = (title: string) => card(this.page, title);
  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  field = (name: string) => this.page.getByLabel(name, { exact: true });
  onDisk = () => readFileSync(this.file, "utf8");

  /** The text beside the graph, as far as it is in sight. */
  text = async () => (await this.page.locator(".cm-line").allTextContents()).join("\n");

  /** A card's outgoing pin, or with "in" the one that its parent's link arrives at. */
  pin = (title: string, pin: number | "in" = 0) => this.card(title).locator(`[data-handleid="${pin}"]`);

  template = (name: string) => this.page.locator(".shelf .template").getByText(name, { exact: true });

  /** Does something, and waits until it has changed the text and the graph has followed. */
  async change(action: () => Promise<unknown>) {
    const revision = () => this.page.locator("main").getAttribute("data-revision");
    const before = await revision();
    await action();
    await eventually(async () => (await revision()) !== before, true);
  }

  /** Drags a node from the palette. */
  place(name: string, onto: Locator | { x: number; y: number }) {
    return this.change(() => drag(this.page, this.template(name), onto));
  }

  /** Clicks a node in the palette. */
  add = (name: string) => this.change(() => this.template(name).click());

  /** Gives the open form a name, and waits until it is done or has refused. */
  async name(name: string, action: string, refusal?: RegExp) {
    const dialog = this.page.getByRole("dialog");
    await this.field("Name").fill(name);
    await dialog.getByRole("button", { name: action, exact: true }).click();
    await (refusal ? dialog.getByText(refusal).waitFor() : dialog.waitFor({ state: "detached" }));
  }

  /** Reloads the page, whatever it asks. */
  async reload() {
    const accept = (dialog: Dialog) => void dialog.accept();
    await this.page.on("dialog", accept).reload();
    await this.page.off("dialog", accept).locator(".card").first().waitFor();
  }

  /** Sets a field of the selected node. */
  async set(name: string, value: string) {
    await this.field(name).fill(value);
    await this.change(() => this.field(name).press("Enter"));
  }

  async declare(name: string, role: "Action" | "Condition") {
    await this.button("Declare a node").click();
    await this.field("Name").fill(name);
    await this.page.getByRole("dialog").getByRole("button", { name: role }).click();
    await this.change(() => this.button("Declare").click());
    await this.page.getByRole("dialog").waitFor({ state: "detached" });
  }

  async save() {
    await this.button("Save").click();
    await this.page.getByText("Saved", { exact: true }).waitFor();
  }
}

/** Runs `bt edit` on a file, and opens its page. */
export async function openEditor(
  scope: Scope,
  browser: Browser,
  file: string,
  options?: BrowserContextOptions,
  flags: string[] = [],
) {
  const server = await serve(scope, BT, ["edit", file, "--no-open", "--port", "0", ...flags]);
  const page = await openPage(scope, browser, server.url, options);
  await page.locator(".card").first().waitFor();
  return Object.assign(new Editor(page, file), { server });
}

/** Opens the editor once more in the profile of a page. */
export async function anotherTab(beside: Page, file: string, url: string) {
  const page = await beside.context().newPage();
  await page.goto(url);
  await page.locator(".card").first().waitFor();
  return new Editor(page, file);
}

/** Writes a text to a file in a new folder. */
export function scratchFile(scope: Scope, text: string | Buffer, name = "tree.btc"): string {
  const file = join(scratchFolder(scope), name);
  writeFileSync(file, text);
  return file;
}

/** A tree of exactly `count` nodes, five levels deep, with ports and comments. */
export function largeTree(count: number): string {
  const lines: string[] = [];
  const write = (size: number, depth: number) => {
    const indent = "    ".repeat(depth);
    if (size === 1) {
      lines.push(`${indent}Act${lines.length % 10} (power <- ${lines.length}) // step`);
      return;
    }
    lines.push(`${depth === 0 ? "tree main = " : indent}${depth % 2 === 0 ? "Fallback" : "Sequence"} {`);
    const parts = Math.min(6, size - 1);
    for (let part = 0; part < parts; part++) write(Math.floor((size - 1 + part) / parts), depth + 1);
    lines.push(`${indent}}`);
  };
  write(count, 0);
  const declarations = Array.from({ length: 10 }, (_, index) => `node Act${index} { in power: i32 }`);
  return [...declarations, "", ...lines, ""].join("\n");
}
