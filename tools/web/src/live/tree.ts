// A running tree, and its form for the canvas.

import type { Graph, GraphNode, Kind, Pin } from "../graph/graph";
import type { TreeMessage } from "./protocol";

export interface TreeNode {
  id: number;
  tree: Tree;
  parent?: TreeNode;
  children: TreeNode[];
  kind: Kind;
  /** Whether it is a leaf of the user's, whose result can be forced. */
  isLeaf: boolean;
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
  /** Equal for trees whose ids stand for the same nodes. */
  fingerprint: string;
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

/** And to those of a `select`. */
const ARM_LABELS = new Map([
  ["then", "run"],
  ["_", "otherwise"],
]);

/** Splits at the commas that come before a port, and not at those inside a string. */
const splitBindings = (text: string) =>
  Array.from(
    text.matchAll(/((?:"(?:[^"\\]|\\.)*"|.)+?)(?:, (?=\S+ (?:<-|->|<->) )|$)/gs),
    ([, line = ""]) => line,
  );

export function readTree({ name, fingerprint, texts, nodes: rows, variables }: TreeMessage): Tree {
  const text = (place: number) => texts[place] ?? "";
  const nodes: TreeNode[] = [];
  const cards = new Map<string, GraphNode>([
    [TOP, { id: TOP, kind: "root", title: name, details: [], pins: [] }],
  ]);
  const tree = { name, fingerprint, nodes, variables, graph: { nodes: cards, roots: [{ id: TOP }] } };
  /** For each block, the list that its children join. */
  const blocks = new Map<number | null, string[]>();
  for (const [id, [parent, kind, title, bindings, label, role, file, line, column]] of rows.entries()) {
    const above = parent === null ? undefined : nodes[parent];
    const isArm = above?.kind === "branch" && above.title === "select";
    const isGuard = text(role) === "condition" || (isArm && !["then", "_"].includes(text(role)));
    const takesBlock = text(role) === "" ? above?.title.startsWith("for ") : !isGuard;
    const isPlain = kind === "Composite" && text(title) === "Sequence" && text(label) === "";
    const node: TreeNode = {
      id,
      tree,
      parent: above,
      children: [],
      isLeaf: kind === "Leaf",
      kind: kind === "Leaf" && isGuard ? "condition" : (KINDS[kind] ?? "unknown"),
      title: text(title),
      label: text(label),
      bindings: text(bindings),
      position: `${text(file)}:${line}:${column}`,
      isBlock: Boolean(takesBlock) && isPlain && rows[id + 1]?.[0] === id,
    };
    nodes.push(node);
    above?.children.push(node);
    const pin = (isArm ? ARM_LABELS : PIN_LABELS).get(text(role)) ?? text(role);
    const siblings = blocks.get(parent) ?? pinFor(cards.get(String(parent ?? TOP))?.pins ?? [], pin);
    if (node.isBlock) {
      blocks.set(id, siblings);
      continue;
    }
    const card = { id: String(id), kind: node.kind, title: node.title, label: node.label || undefined };
    cards.set(card.id, { ...card, details: splitBindings(node.bindings), pins: [] });
    siblings.push(card.id);
  }
  return tree;
}

/** The children of the pin that the next child with this label hangs from. */
function pinFor(pins: Pin[], label: string): string[] {
  const last = pins.at(-1);
  if (label === "" && last?.label === "") return last.children;
  const pin = { label, children: [] };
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

/** Its position without the folders. */
export const placeOf = (node: TreeNode) => node.position.split(/[/\\]/).at(-1);
