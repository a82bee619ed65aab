// What can open over the page.

import type { Point } from "../graph/graph";
import type { Named } from "./api";
import type { Item, Outline } from "./outline";
import type { Spot } from "./placement";

export type Dialog =
  | { type: "add"; spot?: Spot; at: Point; parentsOnly?: boolean }
  | { type: "menu" | "export" | "declarable"; at: Point }
  /** With `then`, the new node is also placed. */
  | { type: "declare"; name: string; like?: Item; then?: { spot?: Spot } }
  | { type: "parameter"; tree: Item; index?: number }
  | { type: "messages"; title: string; messages: string[] }
  | { type: "rename"; named: Named }
  | { type: "struct" | "enum" | "query" | "constant" | "rule" | "assumption" }
  | { type: "tree" | "subtree" | "proof" | "help" };

/** The dialog that renames what a card stands for, if that is the user's own. */
export function renaming(outline: Outline, item: Item | undefined): Dialog | undefined {
  const template = item && outline.templateOf(item);
  return template?.own ? { type: "rename", named: { item: template.name } } : undefined;
}

/** Where the menu of a button opens. */
export function below(button: Element): Point {
  const { left, bottom } = button.getBoundingClientRect();
  return { x: left, y: bottom + 4 };
}
