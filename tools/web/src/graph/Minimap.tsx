import { useReactFlow, useViewportStore } from "@xyflow/react";
import { useMemo, type PointerEvent } from "react";
import type { Status } from "./graph";
import type { Layout } from "./layout";

const [WIDTH, HEIGHT, MARGIN] = [150, 100, 8];
/** A large tree is far longer than it is wide, and would be a line if it kept its proportions. */
const MOST_STRETCH = 40;

/** The start and length of the part of a stretch that lies on the map, or of a sliver at its edge. */
function clamped(start: number, length: number, room: number) {
  const from = Math.min(Math.max(start, 2), room - 7);
  return [from, Math.max(Math.min(start + length, room - 4) - from, 3)];
}

interface Props {
  layout: Layout;
  statuses?: ReadonlyMap<string, Status>;
  earlier?: ReadonlySet<string>;
}

/** The whole tree in a few paths. The library's own minimap has an element for every node. */
export function Minimap({ layout, statuses, earlier }: Props) {
  const flow = useReactFlow();
  const { transform, width, height } = useViewportStore();
  const { bounds } = layout;
  const [fitX, fitY] = [(WIDTH - 2 * MARGIN) / bounds.width, (HEIGHT - 2 * MARGIN) / bounds.height];
  const even = Math.min(fitX, fitY, 0.2);
  const stretch = even < 0.03 ? MOST_STRETCH : 1;
  const [scaleX, scaleY] = [Math.min(fitX, even * stretch), Math.min(fitY, even * stretch)];
  const left = WIDTH / 2 - (bounds.x + bounds.width / 2) * scaleX;
  const top = HEIGHT / 2 - (bounds.y + bounds.height / 2) * scaleY;

  const blocks = useMemo(() => {
    const paths = new Map<string, string>();
    for (const [id, { node, x, y, width, height }] of layout.cards) {
      const status = earlier?.has(id) ? undefined : statuses?.get(id);
      const mark =
        status && status !== "success" && status !== "failure" ? status : (node.problem?.severity ?? "");
      const style = `block kind-${node.kind} ${mark}`;
      paths.set(style, `${paths.get(style) ?? ""}M${x} ${y}h${width}v${height}H${x}z`);
    }
    return [...paths].map(([style, path]) => <path key={style} className={style} d={path} />);
  }, [layout, statuses, earlier]);

  const [x, y, zoom] = transform;
  const [frameX, frameWidth] = clamped(left - (x / zoom) * scaleX, (width / zoom) * scaleX, WIDTH);
  const [frameY, frameHeight] = clamped(top - (y / zoom) * scaleY, (height / zoom) * scaleY, HEIGHT);
  const pan = (event: PointerEvent<SVGSVGElement>) => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const box = event.currentTarget.getBoundingClientRect();
    void flow.setCenter((event.clientX - box.x - left) / scaleX, (event.clientY - box.y - top) / scaleY, {
      zoom,
    });
  };
  return (
    <svg
      className="minimap"
      aria-label="Minimap"
      width={WIDTH}
      height={HEIGHT}
      onPointerDown={pan}
      onPointerMove={pan}
    >
      <g transform={`translate(${left} ${top}) scale(${scaleX} ${scaleY})`}>{blocks}</g>
      <rect x={frameX} y={frameY} width={frameWidth} height={frameHeight} rx={5} />
    </svg>
  );
}
