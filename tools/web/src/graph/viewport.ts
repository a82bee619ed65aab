// What part of the canvas is in sight, and moving it.

import { getViewportForBounds, useReactFlow, useReactFlowStoreApi, useViewportStore } from "@xyflow/react";
import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import { centreOf, type Box, type Layout } from "./layout";

export const MIN_ZOOM = 0.005;
export const MAX_ZOOM = 2;
const READABLE_ZOOM = 0.55;
const MARGIN = 48;

/** A box around what is in sight. It moves in steps, so that most frames of a pan render nothing. */
export function useVisibleArea(): Box {
  const key = useViewportStore(({ transform: [x, y, zoom], width, height }) => {
    const step = 2 ** Math.round(Math.log2(128 / zoom));
    const [left, top] = [Math.floor(-x / zoom / step) - 1, Math.floor(-y / zoom / step) - 1];
    const [columns, rows] = [Math.ceil(width / zoom / step) + 3, Math.ceil(height / zoom / step) + 3];
    return [left, top, columns, rows].map((steps) => steps * step).join();
  });
  return useMemo(() => {
    const [x = 0, y = 0, width = 0, height = 0] = key.split(",").map(Number);
    return { x, y, width, height };
  }, [key]);
}

function useMoves() {
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  return useMemo(() => {
    const whole = ({ bounds }: Layout) => {
      const { width, height } = viewportStore.getState();
      return getViewportForBounds(bounds, width, height, MIN_ZOOM, 1, `${MARGIN}px`);
    };
    return {
      fit: (layout: Layout) => void flow.setViewport(whole(layout)),

      /** The whole tree if it can be read at that size, or else its root. Gives the new transform. */
      start(layout: Layout) {
        const { width, height } = viewportStore.getState();
        const [root] = layout.cards.values();
        const fitted = whole(layout);
        if (!root) return undefined;
        // A small tree starts at the edge, to leave it room to grow.
        const zoom = fitted.zoom >= READABLE_ZOOM ? fitted.zoom : 0.8;
        const centre = centreOf(fitted.zoom >= READABLE_ZOOM ? layout.bounds : root);
        const [x, y] =
          layout.direction === "right"
            ? [MARGIN - Math.min(root.x, layout.bounds.x) * zoom, height / 2 - centre.y * zoom]
            : [width / 2 - centre.x * zoom, 1.5 * MARGIN - Math.min(root.y, layout.bounds.y) * zoom];
        void flow.setViewport({ x, y, zoom });
        return [x, y, zoom].join();
      },

      /** Pans so that `to` is on the screen where `from` was. */
      follow(from: Box, to: Box) {
        const [x, y, zoom] = viewportStore.getState().transform;
        void flow.setViewport({ x: x + (from.x - to.x) * zoom, y: y + (from.y - to.y) * zoom, zoom });
      },

      /** Pans no more than it takes to bring a box into sight. */
      reveal(box: Box) {
        const { width, height, transform } = viewportStore.getState();
        const [x, y, zoom] = transform;
        const shift = (start: number, size: number, room: number) =>
          start < 0 ? MARGIN - start : start + size > room ? room - MARGIN - start - size : 0;
        const dx = shift(x + box.x * zoom, box.width * zoom, width);
        const dy = shift(y + box.y * zoom, box.height * zoom, height);
        if (dx !== 0 || dy !== 0) void flow.setViewport({ x: x + dx, y: y + dy, zoom });
      },
    };
  }, [flow, viewportStore]);
}

/** Keeps the right part of the tree in sight as things change. Gives a function that fits all of it. */
export function useCamera(layout: Layout, subject: string, reveal?: { id: string }) {
  const moves = useMoves();
  const { viewportStore } = useReactFlowStoreApi();
  const size = useViewportStore(({ width, height }) => width > 0 && `${width} ${height}`);
  const ready = useReactFlow().viewportInitialized && size !== false;

  const started = useRef<string>(undefined);
  const start = useEffectEvent(() => (started.current = moves.start(layout)));
  useEffect(() => {
    if (ready) start();
  }, [ready, subject, layout.direction]);
  useEffect(() => {
    const untouched = started.current === viewportStore.getState().transform.join();
    if (untouched) start();
  }, [size, viewportStore]);

  // Folding moves every card, but the one that was folded should stay under the pointer.
  const previous = useRef(layout);
  const followFold = useEffectEvent((before: Layout) => {
    const turned = [...layout.cards].flatMap(([id, card]) => {
      const old = before.cards.get(id);
      return old && old.hidden > 0 !== card.hidden > 0 ? [[old, card] as const] : [];
    });
    if (turned.length > 1) started.current = moves.start(layout);
    else if (turned[0]) moves.follow(...turned[0]);
  });
  useLayoutEffect(() => {
    if (previous.current.graph === layout.graph) followFold(previous.current);
    previous.current = layout;
  }, [layout]);

  const show = useEffectEvent((id: string) => {
    const card = layout.cards.get(id);
    if (card) moves.reveal(card);
  });
  useEffect(() => {
    if (reveal) show(reveal.id);
  }, [reveal]);

  return () => moves.fit(layout);
}
