// The CodeMirror editor. It holds the document and the one history, for edits from the canvas too.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState, StateEffect, StateField, type Range, type TransactionSpec } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  EditorView,
  keymap,
  lineNumbers,
  type DecorationSet,
  type ViewUpdate,
} from "@codemirror/view";
import type { View } from "./api";
import { otherFiles } from "./others";
import type { Item } from "./outline";

/** Decorations that the server's view replaces, and that follow their text until then. */
function layer() {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (old, { effects, changes }) =>
      effects.find((effect) => effect.is(replace))?.value ?? old.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });
  return { field, set: (ranges: Range<Decoration>[]) => replace.of(Decoration.set(ranges, true)) };
}

const colours = layer();
const selectedLines = layer();

export function createText(text: string, onUpdate: (update: ViewUpdate) => void): EditorView {
  return new EditorView({
    doc: text,
    extensions: [
      lineNumbers(),
      history({ minDepth: 1000 }),
      drawSelection(),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorState.languageData.of(() => [{ commentTokens: { line: "//" } }]),
      EditorView.contentAttributes.of({ "aria-label": "Text of the tree" }),
      EditorView.updateListener.of(onUpdate),
      indentUnit.of("    "),
      otherFiles,
      colours.field,
      selectedLines.field,
    ],
  });
}

export function showingView(state: EditorState, { highlights, problems }: View): TransactionSpec[] {
  const marks = new Map<string, Decoration>();
  const coloured = highlights.map(([from, to, style]) => {
    const mark = marks.get(style) ?? Decoration.mark({ class: `token kind-${style}` });
    marks.set(style, mark);
    return mark.range(from, to);
  });
  const diagnostics = problems.flatMap(({ range, severity, message, help, replacement }): Diagnostic[] => {
    if (!range) return [];
    const fix = (insert: string) => ({
      name: `Use ${insert}`,
      apply: (view: EditorView, from: number, to: number) => view.dispatch({ changes: { from, to, insert } }),
    });
    const actions = replacement === null ? [] : [fix(replacement)];
    return [
      { from: range[0], to: range[1], severity, message: help ? `${message}\n${help}` : message, actions },
    ];
  });
  return [{ effects: colours.set(coloured) }, setDiagnostics(state, diagnostics)];
}

const SELECTED = Decoration.line({ class: "selected-line" });
const MOST_MARKED_LINES = 2000;

/** Marks the lines of some nodes. If `follow`, also brings the first into sight. */
export function showingSelection({ doc }: EditorState, items: Item[], follow: boolean): TransactionSpec {
  const lineAt = (offset: number) => doc.lineAt(Math.min(offset, doc.length));
  const lines = new Set<number>();
  for (const { range } of items) {
    if (!range) continue;
    const last = lineAt(range[1]).number;
    for (let line = lineAt(range[0]).number; line <= last && lines.size < MOST_MARKED_LINES; line++)
      lines.add(line);
  }
  const effects = [selectedLines.set([...lines].map((line) => SELECTED.range(doc.line(line).from)))];
  const head = follow ? items[0]?.range?.[2] : undefined;
  if (head === undefined) return { effects };
  const scroll = EditorView.scrollIntoView(lineAt(head).from, { yMargin: 60 });
  return { effects: [...effects, scroll], selection: { anchor: Math.min(head, doc.length) } };
}

/** Puts a line near the top, unless it is in the upper half already. */
export function scrollTo(editor: EditorView, offset: number) {
  const position = Math.min(offset, editor.state.doc.length);
  const { scrollTop, clientHeight } = editor.scrollDOM;
  const below = editor.lineBlockAt(position).top - scrollTop;
  if (below >= 0 && below < clientHeight / 2) return;
  editor.dispatch({ effects: EditorView.scrollIntoView(position, { y: "start", yMargin: 24 }) });
}

/** One change that turns the document into `text`, and leaves their common start and end alone. */
export function changeTo(old: string, text: string) {
  const most = Math.min(old.length, text.length);
  let [from, kept] = [0, 0];
  while (from < most && old[from] === text[from]) from++;
  while (kept < most - from && old[old.length - 1 - kept] === text[text.length - 1 - kept]) kept++;
  return { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
}
