// A running tree, and its form for the canvas.

import type { Graph, GraphNode, Kind, Pin } from "../graph/graph";
import type { TreeMessage } from "./protocol";

export interface TreeNode {
  id: number;
  parent?: TreeNode;
  kind: Kind;
  title: string;
  label: string;
  bindings: string;
  position: string;
  /** Whether it is the Sequence behind a block, whose children hang from its parent's pin as in the editor. */
  isBlock: boolean;
}

export interface Tree {
  name: string;
  nodes: TreeNode[];
  variables: TreeMessage["variables"];
  graph: Graph;
  /** Equal for trees whose ids stand for the same places. */
  shape: string;
}

/** The card that stands for the whole tree. */
export const TOP = "tree";

const KINDS: Record<string, Kind> = {
  Leaf: "action",
  BuiltinLeaf: "action",
  Control: "control",
  Composite: "control",
  Decorator: "decorator",
  Branch: "branch",
  Loop: "branch",
  Subtree: "subtree",
  Condition: "condition",
  Assignment: "data",
};

/** The names that the editor gives to the pins of an `if`. */
const PIN_LABELS = new Map([
  ["then", "true"],
  ["else", "false"],
]);

/** Splits at the commas that come before a port, and not at those inside a string. */
const splitBindings = (text: string) =>
  Array.from(
    text.matchAll(/((?:"(?:[^"\\]|\\.)*"|.)+?)(?:, (?=\S+ (?:<-|->|<->) )|$)/gs),
    ([, line = ""]) => line,
  );

export function readTree({ name, texts, nodes: rows, variables }: TreeMessage): Tree {
  const text = (place: number) => texts[place] ?? "";
  const nodes: TreeNode[] = [];
  const cards = new Map<string, GraphNode>([
    [TOP, { id: TOP, kind: "root", title: name, details: [], pins: [] }],
  ]);
  /** For each block, the list that its children join. */
  const blocks = new Map<number | null, string[]>();
  for (const [id, [parent, kind, title, bindings, label, role, file, line, column]] of rows.entries()) {
    const above = parent === null ? undefined : nodes[parent];
    const takesBlock = text(role) === "" ? above?.title.startsWith("for ") : text(role) !== "condition";
    const isPlain = kind === "Composite" && text(title) === "Sequence" && text(label) === "";
    const node: TreeNode = {
      id,
      parent: above,
      kind: kind === "Leaf" && text(role) === "condition" ? "condition" : (KINDS[kind] ?? "unknown"),
      title: text(title),
      label: text(label),
      bindings: text(bindings),
      position: `${text(file)}:${line}:${column}`,
      isBlock: Boolean(takesBlock) && isPlain && rows[id + 1]?.[0] === id,
    };
    nodes.push(node);
    const siblings = blocks.get(parent) ?? pinFor(cards.get(String(parent ?? TOP))?.pins ?? [], text(role));
    if (node.isBlock) {
      blocks.set(id, siblings);
      continue;
    }
    const card = { id: String(id), kind: node.kind, title: node.title, label: node.label || undefined };
    cards.set(card.id, { ...card, details: splitBindings(node.bindings), pins: [] });
    siblings.push(card.id);
  }
  const shape = name + rows.map(([parent]) => parent).join();
  return { name, nodes, variables, graph: { nodes: cards, roots: [{ id: TOP }] }, shape };
}

/** The children of the pin that the next child with this role hangs from. */
function pinFor(pins: Pin[], role: string): string[] {
  const last = pins.at(-1);
  if (role === "" && last?.label === "") return last.children;
  const pin = { label: PIN_LABELS.get(role) ?? role, children: [] };
  pins.push(pin);
  return pin.children;
}

/** The nodes with cards from `top`, or else from the root, down to `node`. */
export function pathTo(node: TreeNode | undefined, top?: TreeNode): TreeNode[] {
  const path = [];
  for (; node; node = node === top ? undefined : node.parent) if (!node.isBlock) path.unshift(node);
  return path;
}

export const nameOf = (node: TreeNode) => node.label || node.title;
