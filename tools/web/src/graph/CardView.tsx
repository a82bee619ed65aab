import { Handle, type Node, type NodeProps } from "@xyflow/react";
import { memo } from "react";
import { Icon } from "../ui/Icon";
import { childrenOf, type Direction, type Status, type Tag } from "./graph";
import type { Card } from "./layout";
import { SIDES } from "./Links";
import { hasPinLabels, inletOffset, pinOffset, shownDetails } from "./measure";

export type CardNode = Node<{
  card: Card;
  direction: Direction;
  selected: boolean;
  status?: Status;
  earlier: boolean;
  tags?: Tag[];
  onFold: (id: string) => void;
}>;

/** The id of the handle that a parent's link arrives at. A pin's handle is named by its index. */
export const INLET = "in";

function CardView({
  data: { card, direction, selected, status, earlier, tags = [], onFold },
  isConnectable,
}: NodeProps<CardNode>) {
  const { node, parent, hidden } = card;
  const details = shownDetails(node);
  const handle = (
    id: string,
    type: "source" | "target",
    { x, y }: { x: number; y: number },
    used: boolean,
  ) => (
    <Handle
      key={id}
      id={id}
      type={type}
      position={SIDES[direction][type]}
      isConnectable={isConnectable}
      className={`pin ${used ? "used" : ""}`}
      style={{ left: x, top: y }}
    />
  );
  const marks = [
    selected && "selected",
    card.unconnected && "unconnected",
    node.problem?.severity,
    status,
    earlier && "earlier",
    tags.includes("restarted") && "restarted",
  ];
  return (
    <div
      className={`card kind-${node.kind} ${direction} ${marks.filter(Boolean).join(" ")}`}
      data-title={node.title}
      data-status={status}
      title={node.problem?.message}
    >
      <div className="card-face">
        <div className="card-header">
          <Icon name={node.kind} />
          <span>{node.title}</span>
        </div>
        {(node.label || details.length > 0) && (
          <div className="card-details">
            {node.label && <div className="card-label">{node.label}</div>}
            {details.map((line, index) => (
              <div key={index}>{line}</div>
            ))}
          </div>
        )}
        {hasPinLabels(node) && (
          <div className="card-pins">
            {node.pins.map(({ label }, index) => (
              <div key={index} data-pin={label}>
                {label}
              </div>
            ))}
          </div>
        )}
      </div>
      {parent && parent.siblings > 1 && <span className="card-order">{parent.index + 1}</span>}
      {card.unconnected && !parent && <span className="card-note">not connected</span>}
      {tags.length > 0 && (
        <span className="card-tags">
          {[...new Set(tags)].map((tag) => (
            <span key={tag} data-tag={tag}>
              {tag}
            </span>
          ))}
        </span>
      )}
      {(status ?? node.problem) && (
        <span className="card-badge" role="img" aria-label={status ?? node.problem?.severity}>
          <Icon name={status ?? "alert"} />
        </span>
      )}
      {node.kind !== "root" && childrenOf(node).length > 0 && (
        <button
          className={`card-fold nodrag ${hidden > 0 ? "folded" : ""}`}
          aria-label={hidden > 0 ? `Unfold ${hidden} nodes` : "Fold"}
          tabIndex={-1}
          onDoubleClick={(event) => event.stopPropagation()}
          onClick={(event) => {
            event.stopPropagation();
            onFold(node.id);
          }}
        >
          {hidden > 0 ? `+${hidden}` : <Icon name="minus" />}
        </button>
      )}
      {node.kind !== "root" && handle(INLET, "target", inletOffset(card, direction), parent !== undefined)}
      {node.pins.map(({ children }, pin) =>
        handle(String(pin), "source", pinOffset(node, card, pin, direction), children.length > 0),
      )}
    </div>
  );
}

export const NODE_TYPES = {
  card: memo(
    CardView,
    ({ data: a, isConnectable: before }, { data: b, isConnectable: after }) =>
      a.card === b.card &&
      a.selected === b.selected &&
      a.status === b.status &&
      a.earlier === b.earlier &&
      a.tags?.join() === b.tags?.join() &&
      a.onFold === b.onFold &&
      before === after,
  ),
};
