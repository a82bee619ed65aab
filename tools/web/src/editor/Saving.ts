// Keeps the text and the file on disk from overwriting each other, and unsaved work from being lost.

import { CHANGED_ON_DISK, readFile, readStamp, Refusal, type OnDisk } from "./api";
import { Drafts, type Draft, type Work } from "./Drafts";
import type { Session } from "./Session";
import { Store } from "./store";

const NEW_TREE = "tree main = Sequence {\n}\n";
const DRAFT_PAUSE_MS = 300;
const POLL_MS = 400;

interface State {
  /** The version on disk that the text was made from. */
  base: OnDisk;
  /** A later version on disk, while the user has not chosen between the two. */
  conflict?: OnDisk;
  /** What other tabs, open or closed, have not saved. */
  drafts: Draft[];
  connected: boolean;
}

/** What was saved comes before a translation of the XML or JSON that it was made from. */
export function startingText({ text, imported }: OnDisk): string {
  return text?.trim() ? text : (imported?.text ?? NEW_TREE);
}

export class Saving extends Store<State> {
  private readonly drafts: Drafts;
  /** What can be dropped without asking, since opening the file again gives it back. */
  private untouched: string;

  constructor(
    private readonly session: Session,
    file: OnDisk,
  ) {
    // An import must not replace a `.btc` file that cannot be read, unasked.
    const inTheWay = file.imported !== null && file.revision !== null && file.text === null;
    super({
      base: inTheWay ? { ...file, revision: null } : file,
      conflict: inTheWay ? file : undefined,
      drafts: [],
      connected: true,
    });
    this.drafts = new Drafts(file.path);
    this.untouched = session.state.text;
    void session.run(() => this.findDrafts());
    void this.watch();

    let timer: ReturnType<typeof setTimeout>;
    for (const changing of [session, session.entries]) {
      changing.subscribe(() => {
        clearTimeout(timer);
        timer = setTimeout(() => void this.keepDraft(), DRAFT_PAUSE_MS);
      });
    }
    addEventListener("beforeunload", (event) => {
      void this.keepDraft();
      if (this.work || document.querySelector("dialog form")) event.preventDefault();
    });
  }

  private get textIsSaved() {
    return this.session.state.text === this.state.base.text && !this.state.conflict;
  }

  get saved() {
    return this.textIsSaved && !this.hasMoreThanText;
  }

  private get hasMoreThanText() {
    return this.session.unsavedOthers.length > 0 || this.session.entries.state.all.length > 0;
  }

  /** What closing the page would lose. */
  private get work(): Work | null {
    const { text, outline } = this.session.state;
    const hasText = !this.textIsSaved && (text !== this.untouched || this.state.conflict?.text === null);
    if (!hasText && !this.hasMoreThanText) return null;
    const entries = this.session.entries.state.all.map((entry) => ({
      ...entry,
      node: outline.get(entry.key)?.id,
    }));
    return { text, revision: this.state.base.revision, others: this.session.unsavedOthers, entries };
  }

  private keepDraft() {
    return this.drafts.keep(this.work);
  }

  private async findDrafts() {
    const found = await this.drafts.list();
    const isSpent = ({ text, others = [], entries = [] }: Draft) =>
      text === this.state.base.text && others.length + entries.length === 0;
    for (const draft of found.filter(isSpent)) this.drafts.forget(draft);
    this.set({ drafts: found.filter((draft) => !isSpent(draft)) });
  }

  /** Polls, since a stream for each tab would use up the browser's connections to the port. */
  private async watch(last?: string) {
    const stamp = await readStamp().catch(() => undefined);
    const lost = () => this.state.connected && this.set({ connected: false });
    if (stamp === undefined) lost();
    else if (stamp !== last) await this.session.run(() => this.look(), lost);
    setTimeout(() => void this.watch(this.state.connected ? stamp : undefined), POLL_MS);
  }

  private async look() {
    const file = await readFile();
    const { base, conflict, connected } = this.state;
    if (file.path !== base.path) throw new Refusal("this address now serves another file", 0);
    if (!connected) this.set({ connected: true });
    if (file.revision === base.revision || file.text === this.session.state.text) {
      this.set({ base: file, conflict: undefined });
    } else if (this.saved && !conflict && file.text !== null) {
      this.load(file);
      this.session.notify(`${file.name} changed on disk, and was loaded again`, "success");
    } else {
      this.set({ conflict: file });
    }
    this.session.recheck();
    void this.keepDraft();
  }

  /** Takes a version from disk. Undo brings the present text back. */
  load(file: OnDisk) {
    this.untouched = file.text ?? "";
    this.set({ base: file, conflict: undefined });
    this.session.replaceText(this.untouched);
  }

  /** Writes the text if the file is still the version `over`. */
  save(over?: OnDisk) {
    void this.session.run(async () => {
      const [{ text }, others] = [this.session.state, this.session.unsavedOthers];
      const file = over ?? this.state.base;
      try {
        const revision = await this.session.ask("save", { revision: file.revision });
        await this.drafts.keep(null);
        this.untouched = text;
        this.session.othersSaved(others);
        this.set({ base: { ...file, text, revision, fault: null }, conflict: undefined });
      } catch (error) {
        if (error instanceof Refusal && error.status === CHANGED_ON_DISK)
          this.set({ conflict: await readFile() });
        throw error instanceof Refusal ? new Refusal(`Not saved: ${error.message}`, error.status) : error;
      }
    });
  }

  /** This tab's own work is then offered in the draft's place. */
  restoreDraft(draft: Draft) {
    const { session, work } = this;
    const { text, revision, others = [], entries = [] } = draft;
    const base = this.state.conflict ?? this.state.base;
    const drafts = [
      ...(work ? [this.drafts.setAside(work)] : []),
      ...this.state.drafts.filter((one) => one !== draft),
    ];
    const outdated = revision !== base.revision;
    this.set(
      outdated
        ? { drafts, conflict: base, base: { ...base, revision, text: null } }
        : { drafts, base, conflict: undefined },
    );
    for (const entry of session.entries.state.all) session.entries.put(entry);
    const undone = session.unsavedOthers.map(({ path, was, text }) => ({ path, was: text, text: was }));
    if (undone.length > 0) session.replaceText(session.state.text, undone);
    session.replaceText(text, others);
    void session.run(async () => {
      await session.catchUp();
      for (const entry of entries) {
        const key = session.state.outline.items[entry.node ?? -1]?.key ?? `gone ${entry.key}`;
        session.entries.put({ ...entry, key }, { refusal: "the page was closed first", ...entry });
      }
      await this.keepDraft();
      this.drafts.forget(draft);
    });
  }

  discardDraft(draft: Draft) {
    this.set({ drafts: this.state.drafts.filter((one) => one !== draft) });
    this.drafts.forget(draft);
  }
}

export function download(name: string, text: string) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
