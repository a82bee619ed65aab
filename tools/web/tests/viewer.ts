// The live view as a user handles it, and the example game that serves it.

import { join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { card, cardsWith, openPage, REPOSITORY, serve, TARGET, type Scope } from "./harness";

export class Viewer {
  constructor(readonly page: Page) {}

  card = (title: string) => card(this.page, title);
  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  running = () => cardsWith(this.page, "running");
  section = (name: string) => this.page.getByRole("region", { name, exact: true }).innerText();
  value = (name: string) => this.page.locator(`[data-variable="${name}"] > :last-child`).innerText();
  tick = async () => Number((await this.page.locator(".moment b").innerText()).replace(/\D/g, ""));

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
