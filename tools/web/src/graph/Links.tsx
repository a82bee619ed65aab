import { getBezierPath, Position } from "@xyflow/react";
import type { Direction, Point, Status, Tag } from "./graph";
import { between, inletPoint, overlaps, pinPoint, type Box, type Card, type Layout } from "./layout";

export const SIDES = {
  right: { source: Position.Right, target: Position.Left },
  down: { source: Position.Bottom, target: Position.Top },
};

function curve(from: Point, to: Point, direction: Direction): string {
  const { source: sourcePosition, target: targetPosition } = SIDES[direction];
  const ends = { sourceX: from.x, sourceY: from.y, targetX: to.x, targetY: to.y };
  return getBezierPath({ ...ends, sourcePosition, targetPosition })[0];
}

interface Props {
  layout: Layout;
  area: Box;
  /** Also draws the cards, as plain boxes, and merges everything into a few paths. */
  overview: boolean;
  statuses?: ReadonlyMap<string, Status>;
  earlier?: ReadonlySet<string>;
  tags?: ReadonlyMap<string, Tag[]>;
  selected: ReadonlySet<string>;
  /** A link is named by the node that it leads to. */
  selectedLink?: string;
  onSelectLink?: (child: string) => void;
}

/** The links that cross `area`. A link takes the status of the node that it leads to. */
export function Links(props: Props) {
  const { layout, area, overview, statuses, earlier, selected, selectedLink, onSelectLink } = props;
  const age = (id: string) => (earlier?.has(id) ? "earlier" : "");
  const links: { card: Card; path: string; status?: Status }[] = [];
  for (const card of layout.cards.values()) {
    const parent = card.parent && layout.cards.get(card.parent.id);
    if (!card.parent || !parent) continue;
    const from = pinPoint(parent, card.parent.pin, layout.direction);
    const to = inletPoint(card, layout.direction);
    if (!overlaps(between(from, to), area)) continue;
    links.push({ card, path: curve(from, to, layout.direction), status: statuses?.get(card.node.id) });
  }

  if (overview) {
    const paths = new Map<string, string>();
    const add = (style: string, path: string) => paths.set(style, (paths.get(style) ?? "") + path);
    for (const { card, path, status } of links) add(`link ${status ?? ""} ${age(card.node.id)}`, path);
    for (const [id, card] of layout.cards) {
      if (!overlaps(card, area)) continue;
      const mark = selected.has(id) ? "selected" : (statuses?.get(id) ?? card.node.problem?.severity ?? "");
      add(
        `block kind-${card.node.kind} ${mark} ${age(id)} ${props.tags?.get(id)?.includes("restarted") ? "restarted" : ""}`,
        `M${card.x} ${card.y}h${card.width}v${card.height}H${card.x}z`,
      );
    }
    return (
      <svg className="links overview">
        {[...paths].map(([style, path]) => (
          <path key={style} className={style} d={path} />
        ))}
      </svg>
    );
  }

  // The running path is drawn last, so that no other link crosses over it.
  links.sort((a, b) => Number(a.status === "running") - Number(b.status === "running"));
  return (
    <svg className="links">
      {links.map(({ card: { node, unconnected }, path, status }) => (
        <g key={node.id} data-link={node.id} data-to={node.title} data-status={status}>
          {onSelectLink && (
            <path
              className="link-reach nopan"
              d={path}
              onClick={(event) => {
                event.stopPropagation();
                onSelectLink(node.id);
              }}
            />
          )}
          <path
            className={`link ${status ?? ""} ${age(node.id)} ${unconnected ? "unconnected" : ""} ${node.id === selectedLink ? "selected" : ""}`}
            d={path}
          />
        </g>
      ))}
    </svg>
  );
}
