// The canvas of both pages. Only the cards in sight have elements, and from far away they are plain boxes,
// so the cost of a frame does not grow with the tree.

import {
  Background,
  Panel,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  useViewportStore,
  ViewportPortal,
  type ReactFlowProps,
} from "@xyflow/react";
import { useMemo, useRef, type MouseEvent, type ReactNode } from "react";
import { IconButton } from "../ui/controls";
import { useShortcuts } from "../ui/shortcuts";
import { INLET, NODE_TYPES, type CardNode } from "./CardView";
import type { Direction, Point, Status, Tag } from "./graph";
import { between, cardAt, overlaps, type Card, type Layout } from "./layout";
import { Links, SIDES } from "./Links";
import { inletOffset, pinOffset } from "./measure";
import { Minimap } from "./Minimap";
import { MAX_ZOOM, MIN_ZOOM, useCamera, useVisibleArea } from "./viewport";
import "@xyflow/react/dist/base.css";
import "./canvas.css";
import "./card.css";

/** Below this zoom, a tree with more cards in sight than `MOST_DISTANT_CARDS` is drawn as boxes. */
const DISTANT_ZOOM = 0.35;
const MOST_DISTANT_CARDS = 100;

export interface CanvasProps {
  layout: Layout;
  /** Names what is shown. The view starts over when this or the direction changes. */
  subject: string;
  statuses?: ReadonlyMap<string, Status>;
  /** The nodes whose status is from an earlier tick, and is drawn faintly. */
  earlier?: ReadonlySet<string>;
  tags?: ReadonlyMap<string, Tag[]>;
  selected: ReadonlySet<string>;
  /** A node to bring into sight, each time this object is a new one. */
  reveal?: { id: string };
  onSelect: (ids: string[]) => void;
  /** Should keep its identity, or every card is drawn again. */
  onFold: (id: string) => void;
  onDirection: (direction: Direction) => void;
  onOpen?: (id: string) => void;
  selectedLink?: string;
  onSelectLink?: (child: string) => void;
  /** Further settings of the underlying React Flow, such as those that make it editable. */
  flow?: ReactFlowProps<CardNode>;
  children?: ReactNode;
}

/** Fills its parent. */
export function TreeCanvas(props: CanvasProps) {
  return (
    <ReactFlowProvider>
      <Surface {...props} />
    </ReactFlowProvider>
  );
}

/** A `TreeCanvas` for a caller that has its own `ReactFlowProvider`. */
export function Surface(props: CanvasProps) {
  const { layout, subject, statuses, earlier, selected, reveal, onSelect, onFold, onDirection, onOpen } =
    props;
  const { tags } = props;
  const { direction } = layout;
  const flow = useReactFlow();
  const fit = useCamera(layout, subject, reveal);
  const area = useVisibleArea();
  const distant = useViewportStore(({ transform }) => transform[2] < DISTANT_ZOOM);

  const visible = useMemo(
    () => [...layout.cards.values()].filter((card) => overlaps(card, area)),
    [layout, area],
  );
  const overview = distant && visible.length > MOST_DISTANT_CARDS;
  const nodes = useMemo(
    () =>
      (overview ? [] : visible).map((card): CardNode => {
        const { node, x, y, width, height } = card;
        const data = {
          card,
          direction,
          onFold,
          selected: selected.has(node.id),
          status: statuses?.get(node.id),
          earlier: earlier?.has(node.id) ?? false,
          tags: tags?.get(node.id),
        };
        const size = { width, height };
        const box = { position: { x, y }, measured: size, ...size, handles: handles(card, direction) };
        return { id: node.id, type: "card", selectable: false, zIndex: data.selected ? 1 : 0, data, ...box };
      }),
    [overview, visible, direction, onFold, selected, statuses, earlier, tags],
  );

  const pointOf = (event: MouseEvent) => flow.screenToFlowPosition({ x: event.clientX, y: event.clientY });
  const pick = (event: MouseEvent, id?: string) => {
    if (id === undefined) onSelect([]);
    else if (!event.shiftKey && !event.ctrlKey && !event.metaKey) onSelect([id]);
    else onSelect(selected.has(id) ? [...selected].filter((other) => other !== id) : [...selected, id]);
  };
  const corner = useRef<Point>({ x: 0, y: 0 });
  const turn = () => onDirection(direction === "right" ? "down" : "right");
  useShortcuts({
    f: fit,
    l: turn,
    "+": () => void flow.zoomIn(),
    "=": () => void flow.zoomIn(),
    "-": () => void flow.zoomOut(),
  });

  return (
    <ReactFlow<CardNode>
      className={`${statuses ? "with-statuses" : ""} ${distant ? "distant" : ""}`}
      nodes={nodes}
      nodeTypes={NODE_TYPES}
      minZoom={MIN_ZOOM}
      maxZoom={MAX_ZOOM}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      panActivationKeyCode={null}
      zoomOnDoubleClick={false}

      onNodeClick={(event, { id }) => pick(event, id)}
      onNodeDoubleClick={(_, { id }) => onOpen?.(id)}
      onPaneClick={(event) => pick(event, cardAt(layout, pointOf(event))?.node.id)}
      onDoubleClick={(event) => {
        if (!overview || !(event.target instanceof Element && event.target.matches(".react-flow__pane")))
          return;
        event.stopPropagation();
        const { x, y } = pointOf(event);
        void flow.setCenter(x, y, { zoom: 2 * DISTANT_ZOOM });
      }}
      onPointerDownCapture={(event) => {
        corner.current = pointOf(event);
        // Panning and dragging keep the browser from moving the focus, and keys would go on to the last field.
        if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      }}
      onSelectionEnd={(event) => {
        const box = between(corner.current, pointOf(event));
        onSelect(visible.filter((card) => overlaps(card, box)).map((card) => card.node.id));
      }}
      {...props.flow}
    >
      {!distant && <Background gap={22} size={1.3} />}
      <ViewportPortal>
        <Links {...props} area={area} overview={overview} />
      </ViewportPortal>
      <Panel position="bottom-left" className="tools">
        <IconButton icon="minus" label="Zoom out" keys="-" onClick={() => void flow.zoomOut()} />
        <ZoomLevel />
        <IconButton icon="plus" label="Zoom in" keys="+" onClick={() => void flow.zoomIn()} />
        <IconButton icon="fit" label="Fit the tree" keys="F" onClick={fit} />
        <IconButton
          icon={direction === "right" ? "layoutDown" : "layoutRight"}
          label={direction === "right" ? "Lay out top down" : "Lay out left to right"}
          keys="L"
          onClick={turn}
        />
      </Panel>
      {/* The one corner that a tree leaves empty in both directions. */}
      <Panel position="top-left">
        <Minimap layout={layout} statuses={statuses} earlier={earlier} />
      </Panel>
      {props.children}
    </ReactFlow>
  );
}

function ZoomLevel() {
  const flow = useReactFlow();
  const percent = useViewportStore(({ transform }) => Math.ceil(transform[2] * 100 - 0.01));
  return (
    <button className="quiet zoom-level" title="Zoom to 100%" onClick={() => void flow.zoomTo(1)}>
      {percent}%
    </button>
  );
}

function handles(card: Card, direction: Direction): CardNode["handles"] {
  const { source, target } = SIDES[direction];
  const pins = card.node.pins.map((_, pin) => ({
    id: String(pin),
    type: "source" as const,
    position: source,
    ...pinOffset(card.node, card, pin, direction),
  }));
  return [{ id: INLET, type: "target", position: target, ...inletOffset(card, direction) }, ...pins];
}
