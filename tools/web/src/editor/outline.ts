// A view whose nodes have keys that outlast edits, so that selection and folding stay with their nodes.

import { MapMode, type ChangeDesc } from "@codemirror/state";
import type { Graph, GraphNode } from "../graph/graph";
import type { Canvas, Id, Template, View, ViewNode, ViewProblem } from "./api";

export interface Item extends ViewNode {
  id: Id;
  key: string;
  canvas?: Canvas;
  parent?: { item: Item; pin: number; index: number };
  problems: ViewProblem[];
}

let nextKey = 0;

export class Outline {
  /** Counts the texts that have been drawn. Tests wait on it. */
  readonly revision: number;
  readonly items: Item[];
  private readonly byKey: Map<string, Item>;

  /** A node keeps its key if `changes` left the start of its name in place. */
  constructor(
    readonly view: View,
    before?: { outline: Outline; changes: ChangeDesc },
  ) {
    this.revision = before ? before.outline.revision + Number(!before.changes.empty) : 0;
    const inherited = new Map<string, string>();
    const signature = (start: number | null, { title, pins }: ViewNode) =>
      // `and` and `or` start where their first operand does.
      `${start ?? "gone"} ${pins.length > 0 && (title === "and" || title === "or") ? title : ""}`;
    for (const item of before?.outline.items ?? []) {
      const start = item.range && before?.changes.mapPos(item.range[2], 1, MapMode.TrackAfter);
      if (start !== undefined) inherited.set(signature(start, item), item.key);
    }
    this.items = view.nodes.map((node, id) => {
      const place = signature(node.range?.[2] ?? -1, node);
      const key = inherited.get(place) ?? `n${nextKey++}`;
      inherited.delete(place);
      return { ...node, id, key, problems: [] };
    });

    for (const canvas of view.canvases) {
      for (const item of this.at([canvas.root, ...canvas.unconnected.map(([id]) => id)]))
        item.canvas = canvas;
    }
    for (const item of this.items) {
      if (item.canvas?.file) item.key = `${item.canvas.name} ${item.id - item.canvas.root}`;
      item.pins.forEach(({ children }, pin) =>
        this.at(children).forEach((child, index) => {
          child.parent = { item, pin, index };
          child.canvas = item.canvas;
        }),
      );
    }
    for (const problem of view.problems) this.items[problem.node ?? -1]?.problems.push(problem);
    this.byKey = new Map(this.items.map((item) => [item.key, item]));
  }

  at(ids: Id[]): Item[] {
    return ids.flatMap((id) => this.items[id] ?? []);
  }

  get(key: string | undefined): Item | undefined {
    return this.byKey.get(key ?? "");
  }

  all(keys: Iterable<string>): Item[] {
    return [...keys].flatMap((key) => this.byKey.get(key) ?? []);
  }

  templateOf(item: Item): Template | undefined {
    return this.view.templates[item.template ?? -1];
  }

  /** The tree of that name, or else the one to show first. */
  canvas(name: string): Canvas | undefined {
    const named = (name: string) => this.view.canvases.find((canvas) => canvas.name === name);
    return named(name) ?? named("main") ?? this.view.canvases[0];
  }

  /** The innermost node whose text holds an offset. */
  under(offset: number): Item | undefined {
    return this.items.findLast(
      ({ range }) => range !== undefined && range[0] <= offset && offset <= range[1],
    );
  }

  graph(canvas: Canvas | undefined): Graph {
    const keys = (ids: Id[]) => this.at(ids).map((item) => item.key);
    const node = (item: Item): GraphNode => ({
      id: item.key,
      kind: item.kind,
      title: item.title,
      label: item.label,
      details: details(item),
      pins: item.pins.map(({ label, children }) => ({ label, children: keys(children) })),
      problem: item.problems.find(({ severity }) => severity === "error") ?? item.problems[0],
    });
    const loose = (canvas?.unconnected ?? []).flatMap(([id, at]) =>
      keys([id]).map((id) => ({ id, at, unconnected: true })),
    );
    return {
      nodes: new Map(
        this.items.filter((item) => item.canvas === canvas).map((item) => [item.key, node(item)]),
      ),
      roots: [...keys(canvas ? [canvas.root] : []).map((id) => ({ id })), ...loose],
    };
  }
}

const ARROWS: Record<string, string> = { "<-": "←", "->": "→", "<->": "↔" };

export const prettyArrow = (arrow: string) => ARROWS[arrow] ?? arrow;

function details({ bindings = [], parameters = [], weight, score }: Item): string[] {
  return [
    ...parameters.map(({ direction, name, type }) => `${direction} ${name}${type && `: ${type}`}`),
    ...bindings.map(({ port, arrow, value }) => (arrow ? `${port} ${prettyArrow(arrow)} ${value}` : port)),
    ...(weight ? [`weight ${weight}`] : []),
    ...(score ? [`score ${score}`] : []),
  ];
}

export function ancestors(item: Item): Item[] {
  const found = [];
  for (let above = item.parent?.item; above; above = above.parent?.item) found.push(above);
  return found;
}

export const siblingsOf = ({ parent }: Item): Id[] => parent?.item.pins[parent.pin]?.children ?? [];
