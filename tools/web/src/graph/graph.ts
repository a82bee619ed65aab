// What the canvas draws. The editor and the live view each translate their own data to this.

/** Decides a node's colour and icon. */
export type Kind =
  | "root"
  | "control"
  | "decorator"
  | "branch"
  | "action"
  | "condition"
  | "data"
  | "subtree"
  | "unknown"
  | "empty";

export type Status = "running" | "success" | "failure" | "halted" | "stopping" | "sleeping" | "skipped";

/** What else a card may say of its node. `restarted` is for a halt and a new start within one tick, and `awake` for what keeps a tree from sleeping. */
export type Tag = "restarted" | "awake" | "breakpoint" | "forced";

export type Direction = "right" | "down";

/** A place where children attach. A node with one unlabelled pin is the usual case; a leaf has none. */
export interface Pin {
  label: string;
  /** In order of execution. */
  children: string[];
}

export interface Problem {
  severity: "error" | "warning";
  message: string;
}

export interface GraphNode {
  id: string;
  kind: Kind;
  title: string;
  /** The user's own name for it. */
  label?: string;
  /** A line each: bindings, weights. */
  details: string[];
  pins: Pin[];
  problem?: Problem;
}

export interface Point {
  x: number;
  y: number;
}

export interface Graph {
  nodes: ReadonlyMap<string, GraphNode>;
  /** Each is laid out by itself, with its root's centre at `at`, or at the origin. */
  roots: { id: string; at?: Point; unconnected?: boolean }[];
}

export const childrenOf = (node: GraphNode) => node.pins.flatMap((pin) => pin.children);

/** The ids beneath a node, folded or not. */
export function descendants(graph: Graph, id: string): string[] {
  const found = [id];
  for (const next of found) {
    for (const pin of graph.nodes.get(next)?.pins ?? []) for (const child of pin.children) found.push(child);
  }
  return found.slice(1);
}
