// The live view as a user handles it, and the example game that serves it.

import { join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { scratchFile } from "./editor";
import { card, cardsWith, eventually, openPage, REPOSITORY, serve, TARGET, type Scope } from "./harness";

export class Viewer {
  constructor(readonly page: Page) {}

  card = (title: string) => card(this.page, title);
  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  running = () => cardsWith(this.page, "running");
  section = (name: string) => this.page.getByRole("region", { name, exact: true }).innerText();
  value = (name: string) => this.page.locator(`[data-variable="${name}"] > :last-child`).innerText();
  tick = async () => Number((await this.page.locator(".moment b").innerText()).replace(/\D/g, ""));

  health = () => this.page.locator(".health").innerText();
  /** The rows of an outline, which is in the section of this name. */
  outline = async (name: string) =>
    (await this.page.getByRole("region", { name, exact: true }).getByRole("listitem").allInnerTexts()).map(
      (row) => row.replace(/\s+/g, " "),
    );

  async ticked(count: number) {
    const first = await this.tick();
    await eventually(async () => (await this.tick()) >= first + count, true);
  }

  async pick(name: string) {
    await this.page.getByLabel("Find an agent").fill(name);
    await this.page.locator(".agent").first().getByText(name, { exact: true }).click();
    await this.page.locator(".notice").waitFor({ state: "detached" });
  }
}

export async function openViewer(
  scope: Scope,
  browser: Browser,
  url: string,
  options?: BrowserContextOptions,
) {
  const page = await openPage(scope, browser, url, options);
  await page.locator(".card").first().waitFor();
  return new Viewer(page);
}

/** Runs examples/live_view, which `cargo build --example live_view --features live,dynamic` builds. */
export const startGame = (scope: Scope, ...args: string[]) =>
  serve(scope, join(TARGET, "debug/examples/live_view"), [...args, "--port", "0"], REPOSITORY);

/** The game with a few monsters, which run `tree`. */
export async function startSmallGame(scope: Scope, tree: string, ...args: string[]) {
  const file = scratchFile(scope, NODES + tree);
  return { file, ...(await startGame(scope, ...args, "--tree", file, "--monsters", "0..3")) };
}

export const NODES = `node PlayerNear { in reach: i32 = 3 } -> bool
node Chase { in speed: i32 = 1 }
`;
