// Unsaved work, kept apart for each tab.
//
// The server keeps it, so that it is found from any port and any browser. Until the server has it, the
// browser does: that works as the page closes, and while `bt edit` is not running.

import { store, stored, storedUnder } from "../ui/preferences";
import { call, readDrafts, type Id, type Other } from "./api";
import type { Entry } from "./Entries";

export interface Work {
  text: string;
  /** Of the file that it was made from. */
  revision: string | null;
  others?: Other[];
  entries?: (Entry & { node?: Id })[];
}

/** The first release kept one for all tabs, with no `tab` and no time. */
export interface Draft extends Work {
  tab?: string;
  at?: number;
}

const isDraft = (value: unknown): value is Draft => typeof (value as Draft | null)?.text === "string";

export class Drafts {
  private tab = crypto.randomUUID();
  /** What the server is known to have for this tab, as JSON. */
  private sent = "null";
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly path: string) {}

  private name = (tab?: string) => `draft.${this.path}${tab === undefined ? "" : `#${tab}`}`;

  /** The latest of each tab, the newest first. */
  async list(): Promise<Draft[]> {
    const found = [stored(this.name()), ...storedUnder(this.name("")), ...(await readDrafts())].filter(
      isDraft,
    );
    found.sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
    return found.filter(({ tab }, index) => found.findIndex((other) => other.tab === tab) === index);
  }

  /** Keeps this tab's work, or with none forgets what was kept. */
  keep(work: Work | null) {
    const [tab, json] = [this.tab, JSON.stringify(work)];
    if (json === this.sent) return this.queue;
    const draft = work && { ...work, tab, at: Date.now() };
    store(this.name(tab), draft);
    this.sent = "";
    const sending = this.send(tab, draft, () => {
      if (sending !== this.queue || tab !== this.tab) return;
      this.sent = json;
      store(this.name(tab), null);
    });
    return sending;
  }

  /** Keeps work for later, and starts another draft for this tab. */
  setAside(work: Work): Draft {
    const draft = { ...work, tab: this.tab, at: Date.now() };
    void this.keep(work);
    [this.tab, this.sent] = [crypto.randomUUID(), "null"];
    return draft;
  }

  forget({ tab }: Draft) {
    store(this.name(tab), null);
    if (tab !== undefined) void this.send(tab, null);
  }

  /** The page goes on if this fails, and the browser's copy stays. */
  private send(tab: string, draft: Draft | null, onSent?: () => void) {
    this.queue = this.queue.then(() =>
      call(this.path, "", "keep", { tab, draft }).then(onSent, () => undefined),
    );
    return this.queue;
  }
}
