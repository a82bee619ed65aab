// Where a gesture on the canvas means a node to go.

import type { Point } from "../graph/graph";
import { cardAt, centreOf, pinPoint, type Card, type Layout } from "../graph/layout";
import { hasPinLabels } from "../graph/measure";
import type { Item, Outline } from "./outline";

const PIN_REACH = 18;

export interface PinSpot {
  parent: string;
  pin: number;
  /** Among the pin's children as they are now. Last if missing. */
  index?: number;
}

/** On a pin, on the link that leads to a node, or unconnected at a point. */
export type Spot = PinSpot | { above: string } | { at: Point };

/** The coordinate along which siblings are ordered. */
export const across = ({ direction }: Layout, { x, y }: Point) => (direction === "right" ? y : x);

export function childCards(layout: Layout, { parent, pin }: PinSpot): Card[] {
  return (layout.graph.nodes.get(parent)?.pins[pin]?.children ?? []).flatMap(
    (id) => layout.cards.get(id) ?? [],
  );
}

/** The place among a pin's children that lies level with a point. */
export function levelWith(layout: Layout, spot: PinSpot, point: Point): PinSpot {
  const cards = childCards(layout, spot);
  const earlier = cards.filter((card) => across(layout, centreOf(card)) < across(layout, point));
  return { ...spot, index: cards.length > 0 ? earlier.length : undefined };
}

export function nearestPin(layout: Layout, card: Card, point: Point): PinSpot | undefined {
  const distances = card.node.pins.map((_, pin) =>
    Math.abs(across(layout, pinPoint(card, pin, layout.direction)) - across(layout, point)),
  );
  return distances.length > 0
    ? { parent: card.node.id, pin: distances.indexOf(Math.min(...distances)) }
    : undefined;
}

/** Where a node goes that is added to `item`: into it if it has room, or else after it. */
export function spotBy(outline: Outline, item: Item): PinSpot | undefined {
  const hasRoom = ({ children, capacity }: Item["pins"][number]) =>
    outline.at(children).filter(({ kind }) => kind !== "empty").length < (capacity ?? Infinity);
  const pin = item.pins.findIndex(hasRoom);
  if (pin >= 0) return { parent: item.key, pin };
  const [root] = outline.at(item.kind === "root" ? (item.pins[0]?.children ?? []) : []);
  if (root) return root.pins.some(hasRoom) ? spotBy(outline, root) : undefined;
  for (let below = item; below.parent; below = below.parent.item) {
    const { item: parent, pin, index } = below.parent;
    const own = parent.pins[pin];
    if (own && hasRoom(own)) return { parent: parent.key, pin, index: index + 1 };
  }
  return undefined;
}

/** Where a node goes that is dropped at a point, perhaps on the link to `link`. */
export function spotAt(outline: Outline, layout: Layout, point: Point, link?: string): Spot {
  const card = cardAt(layout, point) ?? cardAt(layout, point, PIN_REACH);
  const item = outline.get(card?.node.id);
  if (!card || !item) return link === undefined ? { at: point } : { above: link };
  const pin = nearestPin(layout, card, point);
  if (pin && hasPinLabels(card.node)) return pin;
  const spot = spotBy(outline, item);
  if (spot && spot.parent === card.parent?.id && !pin) return levelWith(layout, spot, point);
  return spot ?? pin ?? { at: freePoint(layout) };
}

/** A point clear of every card. */
export function freePoint({ bounds, direction }: Layout): Point {
  return direction === "right"
    ? { x: bounds.x + 240, y: bounds.y + bounds.height + 90 }
    : { x: bounds.x + bounds.width + 180, y: bounds.y + 120 };
}
