// The selected node, or else the tree: how it was left, and why it failed or was halted.

import type { ReactNode } from "react";
import { Icon } from "../ui/Icon";
import { HaltCause } from "./Activity";
import { Coded, NodeLink, When, type PanelProps } from "./links";
import { isActive, statusIn, WORDS } from "./marks";
import type { Failure, Mark } from "./protocol";
import { nameOf, pathTo, placeOf, type TreeNode } from "./tree";

export function Inspector({ children, ...props }: PanelProps & { children?: ReactNode }) {
  const { tree, picture, selected } = props;
  const subject = selected ?? tree.nodes[0];
  const mark = picture.marks.find(({ node }) => node === subject?.id);
  return (
    <>
      <section aria-label="Node">
        <h3>{selected ? "Node" : "Tree"}</h3>
        <h2>{selected ? nameOf(selected) : tree.name}</h2>
        {selected?.bindings && <p className="mono muted">{selected.bindings}</p>}
        {subject && <Position node={subject} />}
        {children}
        <Result {...props} mark={mark} />
        {selected && mark?.halt && <HaltCause {...props} halt={mark.halt} />}
        {!selected && !mark?.failure && (
          <p className="muted">Select a node to see why it failed or was halted.</p>
        )}
      </section>
      {subject && mark?.failure && <Why {...props} node={subject} mark={mark} failure={mark.failure} />}
    </>
  );
}

function Result({ mark, ...props }: PanelProps & { mark?: Mark }) {
  if (!mark) return <p className="muted">No tick of it has been seen.</p>;
  const status = statusIn(props.picture, mark);
  return (
    <p className={`result ${status}`}>
      <Icon name={status} />
      <b>{mark.status === "halted" && mark.halt?.stuck ? "Failed to stop" : WORDS[status]}</b>
      {!isActive(mark) && <When {...props} moment={mark} />}
    </p>
  );
}

function Why({
  node,
  mark,
  failure,
  ...props
}: PanelProps & { node: TreeNode; mark: Mark; failure: Failure }) {
  const origin = props.tree.nodes[failure.origin];
  if (!origin) return null;
  const isCurrent = mark.status === "failure";
  return (
    <section aria-label="Why it failed">
      <h3>{isCurrent ? "Why it failed" : "Its last failure"}</h3>
      {!isCurrent && <When {...props} moment={failure} />}
      <ol className="chain">
        {pathTo(origin, node).map((link) => (
          <li key={link.id}>
            <NodeLink node={link} onShow={props.onShow} />
          </li>
        ))}
      </ol>
      <p className="verdict failure">
        <b>{nameOf(origin)}</b> <Coded text={verdict(origin, failure)} />
        <Position node={origin} />
      </p>
    </section>
  );
}

function verdict(origin: TreeNode, { originStatus, cause, wasStopping }: Failure) {
  if (wasStopping) return "failed to stop";
  if (cause !== null) return `failed: ${cause}`;
  if (origin.kind === "condition") return originStatus === "failure" ? "was false" : "was true";
  return WORDS[originStatus].toLowerCase();
}

function Position({ node }: { node: TreeNode }) {
  return (
    <span className="mono muted" title={node.position}>
      {placeOf(node)}
    </span>
  );
}
