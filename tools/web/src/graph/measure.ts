// The size of a card and the places of its pins, worked out without the DOM so that a large tree needs no
// elements for the cards out of sight. The numbers match card.css.

import type { Direction, GraphNode, Point } from "./graph";

const HEADER = 32;
const LINE = 18;
const PIN_ROW = 22;
const PADDING = 5;
const NARROWEST = 84;
const WIDEST = 280;
const MOST_DETAILS = 6;

export interface Size {
  width: number;
  height: number;
}

function measurer(size: string, family: string) {
  const widths = new Map<string, number>();
  let context: CanvasRenderingContext2D | null = null;
  return (text: string) => {
    if (!context) {
      context = document.createElement("canvas").getContext("2d");
      const font = getComputedStyle(document.documentElement).getPropertyValue(family);
      if (context) context.font = `${size} ${font}`;
    }
    const width = widths.get(text) ?? context?.measureText(text.slice(0, 80)).width ?? WIDEST;
    widths.set(text, width);
    return width;
  };
}

const titleWidth = measurer("600 13px", "--sans");
const detailWidth = measurer("11px", "--mono");

export const hasPinLabels = (node: GraphNode) => node.pins.some((pin) => pin.label !== "");

export function shownDetails({ details }: GraphNode): string[] {
  if (details.length <= MOST_DETAILS) return details;
  return [...details.slice(0, MOST_DETAILS - 1), `and ${details.length - MOST_DETAILS + 1} more`];
}

export function cardSize(node: GraphNode, direction: Direction): Size {
  const lines = node.label ? [node.label, ...shownDetails(node)] : shownDetails(node);
  const text = Math.max(titleWidth(node.title) + 50, ...lines.map((line) => detailWidth(line) + 24));
  let width = Math.min(Math.max(text, NARROWEST), WIDEST);
  let height = HEADER + (lines.length > 0 ? lines.length * LINE + 2 * PADDING : 0);
  if (hasPinLabels(node)) {
    const longest = node.pins.reduce((most, pin) => Math.max(most, detailWidth(pin.label)), 0);
    const pinWidth = Math.min(longest + 14, WIDEST / 2);
    width = Math.max(width, direction === "right" ? pinWidth + 24 : pinWidth * node.pins.length);
    height += PIN_ROW * (direction === "right" ? node.pins.length : 1);
  }
  return { width: Math.ceil(width / 2) * 2, height };
}

/** Where the link from the parent arrives, from the card's corner. */
export function inletOffset({ width, height }: Size, direction: Direction): Point {
  return direction === "right" ? { x: 0, y: height / 2 } : { x: width / 2, y: 0 };
}

/** Where the links of a pin leave, from the card's corner. */
export function pinOffset(
  node: GraphNode,
  { width, height }: Size,
  pin: number,
  direction: Direction,
): Point {
  const count = node.pins.length;
  if (direction === "down") return { x: (width * (pin + 0.5)) / count, y: height };
  return { x: width, y: hasPinLabels(node) ? height - PIN_ROW * (count - pin - 0.5) : height / 2 };
}
