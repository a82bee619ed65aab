// The text being edited, the server's view of it, and what is selected.

import { isolateHistory, redo, undo } from "@codemirror/commands";
import { ChangeSet } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import { toggled } from "../graph/useFolding";
import {
  call,
  reasonOf,
  Refusal,
  isRefactoring,
  type Calls,
  type Edit,
  type Id,
  type Other,
  type Refactoring,
  type View,
  type ViewProblem,
} from "./api";
import { Entries } from "./Entries";
import { Others, othersDiffer } from "./others";
import { ancestors, Outline, type Item } from "./outline";
import { Store } from "./store";
import { changeTo, createText, scrollTo, showingSelection, showingView } from "./text";

const TYPING_PAUSE_MS = 120;

interface State {
  text: string;
  /** Of `text`, or for a moment of an earlier one. */
  outline: Outline;
  tree: string;
  /** The trees that subtree calls were followed from. */
  trail: string[];
  selected: ReadonlySet<string>;
  /** The key of the node that the selected link leads to. */
  link?: string;
  folded: ReadonlySet<string>;
  reveal?: { id: string };
  notice?: { text: string; kind: "error" | "success" };
}

export class Session extends Store<State> {
  readonly editor: EditorView;
  readonly entries = new Entries();
  private readonly others = new Others();
  /** What has changed since the text of `outline`. */
  private unseen: ChangeSet;
  private queue: Promise<unknown> = Promise.resolve();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly path: string,
    text: string,
    view: View,
  ) {
    const outline = new Outline(view);
    super({
      text,
      outline,
      tree: outline.canvas("")?.name ?? "",
      trail: [],
      selected: new Set(),
      folded: new Set(),
    });
    this.editor = createText(text, (update) => this.onUpdate(update));
    this.unseen = ChangeSet.empty(text.length);
    this.editor.dispatch(...showingView(this.editor.state, view));
  }

  get selection(): Item[] {
    return this.state.outline.all(this.state.selected);
  }

  /** The other files that a save would write. */
  get unsavedOthers() {
    return this.others.unsaved(this.editor.state);
  }

  othersSaved(others: Other[]) {
    this.others.saved(others);
    this.set({});
  }

  /** Makes a request about the present text. */
  ask<Action extends keyof Calls>(action: Action, rest: Calls[Action][0]) {
    return call(this.path, this.state.text, action, { ...rest, others: this.unsavedOthers });
  }

  private onUpdate(update: ViewUpdate) {
    if (othersDiffer(update.startState, update.state)) {
      this.set({});
      this.recheck();
    }
    if (update.docChanged) {
      this.unseen = this.unseen.compose(update.changes);
      this.set({ text: update.state.doc.toString() });
      const typed = update.transactions.some((one) => one.isUserEvent("input") || one.isUserEvent("delete"));
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.run(() => this.catchUp()), typed ? TYPING_PAUSE_MS : 0);
    } else if (update.transactions.some((one) => one.isUserEvent("select")) && this.unseen.empty) {
      // CodeMirror takes no dispatch while it reports one.
      queueMicrotask(() => this.followCursor());
    }
  }

  private followCursor() {
    const item = this.state.outline.under(this.editor.state.selection.main.head);
    this.select(item ? [item] : [], false);
  }

  /** Runs a task after those before it, and shows why if it fails. Gives whether it succeeded. */
  run(task: () => unknown, onRefusal = (reason: string) => this.notify(reason)): Promise<boolean> {
    const done = this.queue.then(task).then(
      () => true,
      (error: unknown) => {
        if (!(error instanceof Refusal)) reportError(error);
        onRefusal(reasonOf(error));
        return false;
      },
    );
    this.queue = done;
    return done;
  }

  /** For a task of `run`: makes `outline` that of the present text. */
  async catchUp() {
    while (!this.unseen.empty) await this.look();
  }

  private async look() {
    const { text } = this.state;
    const view = await this.ask("view", {});
    if (text !== this.state.text) return;
    if (this.unseen.empty && JSON.stringify(view) === JSON.stringify(this.state.outline.view)) return;
    this.adopt(view);
    if (this.editor.hasFocus) this.followCursor();
  }

  /** Checks the text again, after a file that it includes has changed. */
  recheck() {
    void this.run(() => this.look());
  }

  private adopt(view: View, select: Id[] = []) {
    const before = this.state.outline;
    const outline = new Outline(view, { outline: before, changes: this.unseen.desc });
    this.unseen = ChangeSet.empty(this.state.text.length);
    const selected = outline.all(this.state.selected);
    this.set({
      outline,
      selected: new Set(selected.map((item) => item.key)),
      link: outline.get(this.state.link)?.key,
    });
    const chosen = outline.at(select);
    if (chosen.length > 0) this.selectOnCanvas(chosen);
    // All in one, since each dispatch makes the browser lay the text out.
    const { state } = this.editor;
    this.editor.dispatch(
      ...showingView(state, view),
      showingSelection(state, this.selection, chosen.length > 0),
    );
  }

  /** `describe` runs once earlier edits are done, since they renumber the nodes. */
  edit(
    describe: (outline: Outline) => Edit | Refactoring | undefined,
    onRefusal?: (reason: string) => void,
    select = true,
  ) {
    return this.run(async () => {
      await this.catchUp();
      const { text, outline, tree } = this.state;
      const edit = describe(outline);
      if (!edit) return;
      const reply = await (isRefactoring(edit)
        ? this.ask("refactor", { refactoring: edit })
        : this.ask("edit", { edit }));
      if (text !== this.state.text) throw new Refusal("the text changed meanwhile; try again", 0);
      const changes = reply.changes.reduce(
        (all, step) => all.compose(ChangeSet.of(step, all.newLength)),
        ChangeSet.empty(text.length),
      );
      // A rename moves no node, but it may change their keys and the name of the tree that is shown.
      const kept = [...this.selection.map(({ id }) => id), outline.canvas(tree)?.root ?? 0].slice(
        0,
        this.selection.length || 1,
      );
      const effects = this.others.changing(this.editor.state, reply.others);
      const unchanged =
        effects.length === 0 && changes.apply(this.editor.state.doc).eq(this.editor.state.doc);
      if (!unchanged) this.editor.dispatch({ changes, effects, annotations: isolateHistory.of("full") });
      const wasSelected = edit.do === "set" && this.state.selected.has(outline.items[edit.node]?.key ?? "");
      this.adopt(reply.view, edit.do === "rename" ? kept : select || wasSelected ? reply.selection : []);
    }, onRefusal);
  }

  /** The text of the selected nodes, once earlier edits are done. */
  async copy(): Promise<string | undefined> {
    let copied: string | undefined;
    await this.run(async () => {
      await this.catchUp();
      const nodes = this.selection.filter((item) => item.range).map((item) => item.id);
      copied = await this.ask("copy", { nodes });
    });
    return copied;
  }

  /** Replaces the text, and those of `others`, in a way that undo takes back. */
  replaceText(text: string, others: Other[] = []) {
    this.editor.dispatch({
      changes: changeTo(this.state.text, text),
      effects: this.others.changing(this.editor.state, others),
      annotations: isolateHistory.of("full"),
    });
  }

  /** Applies a problem's own fix, unless the text has changed since it was found. */
  mend({ range, replacement: insert }: ViewProblem) {
    if (!range || insert === null || !this.unseen.empty) return;
    this.editor.dispatch({
      changes: { from: range[0], to: range[1], insert },
      annotations: isolateHistory.of("full"),
    });
  }

  undo() {
    this.travel(undo);
  }

  redo() {
    this.travel(redo);
  }

  private travel(command: typeof undo) {
    void this.run(async () => {
      const hadSelection = this.state.selected.size > 0;
      command(this.editor);
      await this.catchUp();
      // A node that has moved back is a new one to the outline, but the history has restored the cursor on it.
      if (hadSelection && this.state.selected.size === 0) this.followCursor();
    });
  }

  /** Selects nodes and brings the first into sight, on the canvas and if `inText` in the text. */
  select(items: Item[], inText = true) {
    this.selectOnCanvas(items);
    this.editor.dispatch(showingSelection(this.editor.state, items, inText));
  }

  private selectOnCanvas(items: Item[]) {
    const [first] = items;
    const { tree, trail, folded } = this.state;
    const above = first ? ancestors(first).filter(({ key }) => folded.has(key)) : [];
    const next = first?.canvas?.name ?? tree;
    this.set({
      selected: new Set(items.map((item) => item.key)),
      link: undefined,
      reveal: first && { id: first.key },
      tree: next,
      trail: next === tree ? trail : [],
      folded: above.reduce((rest, { key }) => toggled(rest, key), folded),
    });
  }

  selectLink(link: string) {
    this.select([]);
    this.set({ link });
  }

  openTree(tree: string, trail: string[] = []) {
    this.select([]);
    this.set({ tree, trail });
    this.scrollToTree();
  }

  scrollToTree() {
    const { outline, tree } = this.state;
    const start = outline.items[outline.canvas(tree)?.root ?? -1]?.range?.[0];
    if (start !== undefined) scrollTo(this.editor, start);
  }

  readonly fold = (key: string) => this.set({ folded: toggled(this.state.folded, key) });

  /** Folds every parent but the roots, so that the tree can be opened a level at a time. */
  foldAll(fold: boolean) {
    const inner = this.state.outline.items.filter(
      ({ parent, pins }) => fold && parent?.item.parent && pins.some((pin) => pin.children.length > 0),
    );
    this.set({ folded: new Set(inner.map((item) => item.key)) });
  }

  notify(text: string | undefined, kind: "error" | "success" = "error") {
    this.set({ notice: text === undefined ? undefined : { text, kind } });
  }
}
