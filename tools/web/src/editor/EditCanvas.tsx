// The canvas, with the gestures that change the tree.

import { useReactFlow, ViewportPortal, type OnConnectEnd } from "@xyflow/react";
import { useMemo, useState, type DragEvent, type MouseEvent, type ReactNode } from "react";
import { INLET } from "../graph/CardView";
import { descendants, type Direction, type Point } from "../graph/graph";
import { cardAt, centreOf, inletPoint, pinPoint, type Layout } from "../graph/layout";
import { Surface, type CanvasProps } from "../graph/TreeCanvas";
import type { Template } from "./api";
import type { Commands } from "./commands";
import { ancestors, type Item } from "./outline";
import { childCards, levelWith, nearestPin, spotAt, type PinSpot, type Spot } from "./placement";
import type { Session } from "./Session";
import { useStore } from "./store";

const SNAP = 14;

interface Props {
  session: Session;
  commands: Commands;
  layout: Layout;
  marks: Pick<CanvasProps, "statuses" | "earlier">;
  /** What is being dragged from the palette. */
  carried?: Template;
  onDirection: (direction: Direction) => void;
  /** Asks which node to add at a spot, in a box at a point of the screen. */
  onAsk: (spot: Spot, screen: Point) => void;
  onMenu: (screen: Point) => void;
  children: ReactNode;
}

interface Drag {
  id: string;
  to: Point;
  /** It, and the cards that go with it. */
  all: string[];
}

export function EditCanvas({
  session,
  commands,
  layout,
  marks,
  carried,
  onDirection,
  onAsk,
  onMenu,
  children,
}: Props) {
  const { outline, tree, selected, link, reveal } = useStore(session);
  const flow = useReactFlow();
  const [drag, setDrag] = useState<Drag>();
  const [hover, setHover] = useState<Spot>();
  const canvas = outline.canvas(tree);
  const editable = canvas?.file === null && !outline.view.hasSyntaxErrors;
  const shown = useMemo(() => (drag ? dragged(layout, drag) : layout), [layout, drag]);
  const screenOf = ({ clientX: x, clientY: y }: { clientX: number; clientY: number }) => ({ x, y });

  /** A selected card takes the rest of the selection along. */
  const companyOf = (id: string) => {
    const isOutermost = (item: Item) =>
      item.kind !== "root" && !ancestors(item).some(({ key, kind }) => kind !== "root" && selected.has(key));
    const all = outline
      .all(selected)
      .filter(isOutermost)
      .map(({ key }) => key);
    return all.includes(id) ? all : [id];
  };

  const drop = (done: Drag) => {
    const spot = reordering(layout, done);
    const { cards } = dragged(layout, done);
    if (spot) commands.move(done.all, spot);
    for (const card of spot ? [] : done.all.flatMap((id) => cards.get(id) ?? []))
      if (card.unconnected && !card.parent) commands.move([card.node.id], { at: centreOf(card) });
    // The card stays where it was dropped until the edit has given it a new place.
    void session.run(() => setDrag(undefined));
  };

  const connect: OnConnectEnd = (event, { fromHandle }) => {
    const pointer = "changedTouches" in event ? event.changedTouches[0] : event;
    const from = fromHandle && layout.cards.get(fromHandle.nodeId);
    if (!pointer || !from) return;
    const point = flow.screenToFlowPosition(screenOf(pointer));
    const other = cardAt(layout, point) ?? cardAt(layout, point, SNAP);
    if (other === from) return;
    if (fromHandle.id === INLET) {
      const pin = other && nearestPin(layout, other, point);
      if (pin) commands.move(companyOf(from.node.id), levelWith(layout, pin, centreOf(from)));
      else if (other) session.notify(`\`${other.node.title}\` takes no children`);
      else commands.move(companyOf(from.node.id), { at: point });
    } else {
      const pin = { parent: from.node.id, pin: Number(fromHandle.id) };
      if (other && other.node.kind !== "empty")
        commands.move(companyOf(other.node.id), levelWith(layout, pin, centreOf(other)));
      else onAsk(levelWith(layout, pin, point), screenOf(pointer));
    }
  };

  const spotOf = (event: MouseEvent) => {
    const link = event.target instanceof Element ? event.target.closest<SVGElement>("[data-link]") : null;
    return spotAt(outline, layout, flow.screenToFlowPosition(screenOf(event)), link?.dataset.link);
  };
  const carry = (event: DragEvent) => {
    if (!carried || !editable) return;
    event.preventDefault();
    const spot = spotOf(event);
    setHover(event.type === "drop" || "at" in spot ? undefined : spot);
    if (event.type === "drop") commands.add(carried, spot);
  };
  const ask = (event: MouseEvent) => {
    const onCanvas =
      event.target instanceof Element && event.target.matches(".react-flow__pane, .link-reach");
    if (!onCanvas || !editable) return;
    event.preventDefault();
    onAsk(spotOf(event), screenOf(event));
  };

  const landing = drag ? reordering(layout, drag) : carried && hover;
  return (
    <div
      className="canvas"
      onDragEnter={carry}
      onDragOver={carry}
      onDrop={carry}
      onDoubleClick={ask}
      onContextMenu={ask}
    >
      <Surface
        layout={shown}
        subject={canvas?.name ?? ""}
        {...marks}
        selected={selected}
        reveal={reveal}
        selectedLink={landing && "above" in landing ? landing.above : link}
        onSelect={(keys) => session.select(outline.all(keys))}
        onSelectLink={(key) => session.selectLink(key)}
        onFold={session.fold}
        onOpen={(key) => commands.open(outline.get(key))}
        onDirection={onDirection}
        flow={{
          nodesDraggable: editable,
          nodesConnectable: editable,
          connectOnClick: false,
          nodeDragThreshold: 3,
          onNodeDrag: (_, { id, position }) => setDrag({ id, to: position, all: companyOf(id) }),
          onNodeDragStop: (_, { id, position }) => drop({ id, to: position, all: companyOf(id) }),
          onConnectEnd: connect,
          onNodeContextMenu: (event, { id }) => {
            event.preventDefault();
            if (!selected.has(id)) session.select(outline.all([id]));
            if (editable) onMenu(screenOf(event));
          },
        }}
      >
        {landing && "parent" in landing && <Landing layout={layout} spot={landing} />}
        {children}
      </Surface>
    </div>
  );
}

/** The layout with the dragged cards and all beneath them moved. */
function dragged(layout: Layout, { id, to, all }: Drag): Layout {
  const from = layout.cards.get(id);
  if (!from || from.node.kind === "root") return layout;
  const cards = new Map(layout.cards);
  for (const key of all.flatMap((top) => [top, ...descendants(layout.graph, top)])) {
    const card = cards.get(key);
    if (card) cards.set(key, { ...card, x: card.x + to.x - from.x, y: card.y + to.y - from.y });
  }
  return { ...layout, cards };
}

/** The place among its siblings that a card is dragged to, unless it has only passed its own company. */
function reordering(layout: Layout, { id, to, all }: Drag): PinSpot | undefined {
  const card = layout.cards.get(id);
  if (!card?.parent) return undefined;
  const { id: parent, pin, index } = card.parent;
  const spot = levelWith(layout, { parent, pin }, centreOf({ ...card, ...to }));
  const ends = [index, spot.index ?? index];
  const passed = childCards(layout, spot).slice(Math.min(...ends), Math.max(...ends));
  return passed.every(({ node }) => all.includes(node.id)) ? undefined : spot;
}

/** Shows where a node would land: a bar between two siblings, and a ring on their pin. */
function Landing({ layout, spot }: { layout: Layout; spot: PinSpot }) {
  const parent = layout.cards.get(spot.parent);
  if (!parent) return null;
  const cards = childCards(layout, spot);
  const index = spot.index ?? cards.length;
  const beside = cards[index] ?? cards[index - 1];
  const ring = pinPoint(parent, spot.pin, layout.direction);
  let bar;
  if (beside && beside.node.kind !== "empty") {
    const { x, y } = inletPoint(beside, layout.direction);
    const side = index < cards.length ? -1 : 1;
    bar =
      layout.direction === "right"
        ? { left: x, top: y + side * (beside.height / 2 + 8) - 2, width: beside.width, height: 4 }
        : { left: x + side * (beside.width / 2 + 8) - 2, top: y, width: 4, height: beside.height };
  }
  return (
    <ViewportPortal>
      <div className="landing-ring" style={{ left: ring.x, top: ring.y }} />
      {bar && <div className="landing-bar" style={bar} />}
    </ViewportPortal>
  );
}
