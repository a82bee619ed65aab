// The texts that renames have given other files. They live in the editor's state, so undo takes them back.

import { invertedEffects } from "@codemirror/commands";
import { StateEffect, StateField, type EditorState } from "@codemirror/state";
import type { Other } from "./api";

const change = StateEffect.define<Other>();

const texts = StateField.define<ReadonlyMap<string, string>>({
  create: () => new Map(),
  update: (old, { effects }) =>
    effects.reduce(
      (all, one) => (one.is(change) ? new Map(all).set(one.value.path, one.value.text) : all),
      old,
    ),
});

export const otherFiles = [
  texts,
  invertedEffects.of(({ effects }) =>
    effects.flatMap((one) =>
      one.is(change) ? change.of({ ...one.value, was: one.value.text, text: one.value.was }) : [],
    ),
  ),
];

export const othersDiffer = (before: EditorState, after: EditorState) =>
  before.field(texts) !== after.field(texts);

/** Knows what the disk holds of the other files, and so which are unsaved. */
export class Others {
  private readonly onDisk = new Map<string, string>();

  unsaved(state: EditorState): Other[] {
    const all = [...state.field(texts)].map(([path, text]) => ({
      path,
      text,
      was: this.onDisk.get(path) ?? text,
    }));
    return all.filter(({ was, text }) => was !== text);
  }

  /** The effects that make these changes. */
  changing(state: EditorState, others: Other[]) {
    const unsaved = new Set(this.unsaved(state).map(({ path }) => path));
    for (const { path, was } of others) if (!unsaved.has(path)) this.onDisk.set(path, was);
    return others.map((other) => change.of(other));
  }

  saved(others: Other[]) {
    for (const { path, text } of others) this.onDisk.set(path, text);
  }
}
