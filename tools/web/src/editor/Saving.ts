// Keeps the text and the file on disk from overwriting each other, and unsaved work from being lost.

import { store, stored } from "../ui/preferences";
import { call, CHANGED_ON_DISK, readFile, Refusal, type OnDisk } from "./api";
import type { Session } from "./Session";
import { Store } from "./store";

const NEW_TREE = "tree main = Sequence {\n}\n";
const DRAFT_PAUSE_MS = 300;

/** Unsaved text that an earlier page left in the browser. */
interface Draft {
  text: string;
  revision: string | null;
}

interface State {
  /** The version on disk that the text was made from. */
  base: OnDisk;
  /** A later version on disk, while the user has not chosen between the two. */
  conflict?: OnDisk;
  draft?: Draft;
  connected: boolean;
}

export function startingText({ text, imported }: OnDisk): string {
  return imported?.text ?? (text?.trim() ? text : NEW_TREE);
}

export class Saving extends Store<State> {
  private readonly draftName: string;
  /** What can be dropped without asking, since opening the file again gives it back. */
  private untouched: string;
  private hasDraft = false;

  constructor(
    private readonly session: Session,
    file: OnDisk,
  ) {
    // An import was not made from the `.btc` file beside it, so it must not replace that unasked.
    const inTheWay = file.imported !== null && file.revision !== null && file.text !== file.imported.text;
    const draftName = `draft.${file.path}`;
    const draft = stored(draftName) as Draft | null;
    super({
      base: inTheWay ? { ...file, text: null, revision: null } : file,
      conflict: inTheWay ? file : undefined,
      draft: draft && draft.text !== file.text ? draft : undefined,
      connected: true,
    });
    this.draftName = draftName;
    this.untouched = session.state.text;

    const events = new EventSource("events");
    events.addEventListener("disk", () => void session.run(() => this.look()));
    events.onerror = () => this.set({ connected: false });

    let timer: ReturnType<typeof setTimeout>;
    session.subscribe(() => {
      clearTimeout(timer);
      timer = setTimeout(() => this.keepDraft(), DRAFT_PAUSE_MS);
    });
    addEventListener("beforeunload", (event) => {
      this.keepDraft();
      if (this.hasWork) event.preventDefault();
    });
  }

  get saved() {
    return this.session.state.text === this.state.base.text && !this.state.conflict;
  }

  private get hasWork() {
    return !this.saved && (this.session.state.text !== this.untouched || this.state.conflict?.text === null);
  }

  private keepDraft() {
    // Another tab's draft is not this page's to clear.
    if (!this.hasWork && !this.hasDraft) return;
    this.hasDraft = this.hasWork;
    store(
      this.draftName,
      this.hasDraft ? { text: this.session.state.text, revision: this.state.base.revision } : null,
    );
  }

  private async look() {
    const file = await readFile();
    const { base, conflict, connected } = this.state;
    if (file.path !== base.path) return;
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
      const { text } = this.session.state;
      const file = over ?? this.state.base;
      try {
        const revision = await call(file.path, text, "save", { revision: file.revision });
        this.untouched = text;
        this.set({ base: { ...file, text, revision, fault: null }, conflict: undefined });
        this.keepDraft();
      } catch (error) {
        if (error instanceof Refusal && error.status === CHANGED_ON_DISK)
          this.set({ conflict: await readFile() });
        throw error instanceof Refusal ? new Refusal(`Not saved: ${error.message}`, error.status) : error;
      }
    });
  }

  restoreDraft({ text, revision }: Draft) {
    const { base } = this.state;
    const outdated = revision !== base.revision;
    this.set(
      outdated
        ? { draft: undefined, conflict: base, base: { ...base, revision, text: null } }
        : { draft: undefined },
    );
    this.session.replaceText(text);
  }

  discardDraft() {
    this.set({ draft: undefined });
    store(this.draftName, null);
    this.keepDraft();
  }
}

export function download(name: string, text: string) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
