// A tidy tree: siblings in order of execution, each level in one column or row.

import { hierarchy, tree } from "d3-hierarchy";
import { descendants, type Direction, type Graph, type GraphNode, type Point } from "./graph";
import { cardSize, inletOffset, pinOffset, type Size } from "./measure";

const LEVEL_GAP = 56;
/** Links that fan out far get more room, in steps so that most edits move no level. */
const FAN = { step: 500, gap: 36, most: 6 };
const SIBLING_GAP = 16;
const COUSIN_GAP = 26;

export type Box = Point & Size;

/** A node with its place on the canvas. */
export interface Card extends Box {
  node: GraphNode;
  parent?: { id: string; pin: number; index: number; siblings: number };
  /** How many nodes are folded away beneath it. */
  hidden: number;
  unconnected: boolean;
}

export interface Layout {
  graph: Graph;
  direction: Direction;
  /** Parents before children. */
  cards: ReadonlyMap<string, Card>;
  bounds: Box;
}

export function layOut(graph: Graph, direction: Direction, folded: ReadonlySet<string>): Layout {
  const cards = new Map<string, Card>();
  const [along, across] =
    direction === "right" ? (["width", "height"] as const) : (["height", "width"] as const);
  for (const { id, at = { x: 0, y: 0 }, unconnected = false } of graph.roots) {
    const card = (id: string, parent?: Card["parent"]): Card[] => {
      const node = graph.nodes.get(id);
      if (!node) return [];
      const hidden = folded.has(id) ? descendants(graph, id).length : 0;
      return [{ node, parent, hidden, unconnected, x: 0, y: 0, ...cardSize(node, direction) }];
    };
    const children = ({ node, hidden }: Card) =>
      (hidden > 0 ? [] : node.pins).flatMap(({ children }, pin) =>
        children.flatMap((child, index) =>
          card(child, { id: node.id, pin, index, siblings: children.length }),
        ),
      );
    const [root] = card(id);
    if (!root) continue;
    const placed = tree<Card>()
      .nodeSize([1, 1])
      .separation((a, b) => {
        const together = a.parent === b.parent && a.data.parent?.pin === b.data.parent?.pin;
        return (a.data[across] + b.data[across]) / 2 + (together ? SIBLING_GAP : COUSIN_GAP);
      })(hierarchy(root, children));

    const levels: number[] = [];
    placed.each(({ depth, data, x, children }) => {
      const fan = Math.floor(((children?.at(-1)?.x ?? x) - x) / FAN.step);
      levels[depth] = Math.max(levels[depth] ?? 0, data[along] + Math.min(fan, FAN.most) * FAN.gap);
    });
    const starts = [-root[along] / 2];
    levels.forEach((size, depth) => starts.push((starts[depth] ?? 0) + size + LEVEL_GAP));
    placed.eachBefore(({ depth, data, x: centre }) => {
      const [level, side] = [starts[depth] ?? 0, centre - data[across] / 2];
      data.x = Math.round(at.x + (direction === "right" ? level : side));
      data.y = Math.round(at.y + (direction === "right" ? side : level));
      cards.set(data.node.id, data);
    });
  }
  return { graph, direction, cards, bounds: around(cards.values()) };
}

/** The smallest box that holds all of `boxes`. */
export function around(boxes: Iterable<Box>): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  if (left > right) return { x: 0, y: 0, width: 1, height: 1 };
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export const between = (a: Point, b: Point): Box => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

export const overlaps = (a: Box, b: Box) =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

export const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });

/** The topmost card within `reach` of a point. */
export function cardAt({ cards }: Layout, { x, y }: Point, reach = 0): Card | undefined {
  const near = { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
  return [...cards.values()].findLast((card) => overlaps(card, near));
}

export function pinPoint(card: Card, pin: number, direction: Direction): Point {
  const { x, y } = pinOffset(card.node, card, pin, direction);
  return { x: card.x + x, y: card.y + y };
}

export function inletPoint(card: Card, direction: Direction): Point {
  const { x, y } = inletOffset(card, direction);
  return { x: card.x + x, y: card.y + y };
}
