// The panel beside the canvas: what runs, why a node failed, and the blackboard.

import { Icon } from "../ui/Icon";
import { Blackboard } from "./Blackboard";
import type { Failure, Mark, Moment, Picture } from "./protocol";
import { nameOf, pathTo, type Tree, type TreeNode } from "./tree";

const MOST_RUNNING = 8;

interface Props {
  tree: Tree;
  picture: Picture;
  running: TreeNode[];
  selected?: TreeNode;
  onShow: (node: TreeNode) => void;
  onGo: (frame: number) => void;
}

const WORDS = { running: "Running", success: "Succeeded", failure: "Failed", halted: "Halted" };

export function Inspector(props: Props) {
  const { tree, picture, running, selected, onShow } = props;
  const subject = selected ?? tree.nodes[0];
  const mark = picture.marks.find(({ node }) => node === subject?.id);
  return (
    <aside className="inspector">
      <section aria-label="Blackboard">
        <h3>Blackboard</h3>
        <Blackboard tree={tree} values={picture.values} onShow={onShow} />
      </section>
      <section aria-label="Node">
        <h3>{selected ? "Node" : "Tree"}</h3>
        <h2>{selected ? nameOf(selected) : tree.name}</h2>
        {selected?.bindings && <p className="mono muted">{selected.bindings}</p>}
        {subject && <Position node={subject} />}
        <Result {...props} mark={mark} />
        {!selected && !mark?.failure && <p className="muted">Select a node to see why it failed.</p>}
      </section>
      {subject && mark?.failure && <Why {...props} node={subject} mark={mark} failure={mark.failure} />}
      {running.length > 0 && (
        <section aria-label="Running">
          <h3>Running</h3>
          {running.slice(0, MOST_RUNNING).map((node) => (
            <NodeLink key={node.id} node={node} onShow={onShow} />
          ))}
          {running.length > MOST_RUNNING && <p className="muted">and {running.length - MOST_RUNNING} more</p>}
        </section>
      )}
    </aside>
  );
}

function Result({ mark, ...props }: Props & { mark?: Mark }) {
  if (!mark) return <p className="muted">No tick of it has been seen.</p>;
  return (
    <p className={`result ${mark.status}`}>
      <Icon name={mark.status} />
      <b>{WORDS[mark.status]}</b>
      {mark.status !== "running" && <When {...props} moment={mark} />}
    </p>
  );
}

function When({ moment, picture, onGo }: Props & { moment: Moment }) {
  if (moment.frame === picture.frame) return <span className="muted">in this tick</span>;
  return (
    <button className="text" title="Go to that tick" onClick={() => onGo(moment.frame)}>
      in tick {moment.tick.toLocaleString("en")}
    </button>
  );
}

function Why({ node, mark, failure, ...props }: Props & { node: TreeNode; mark: Mark; failure: Failure }) {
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
      <p className="verdict">
        <b>{nameOf(origin)}</b> {verdict(origin, failure)}
        <Position node={origin} />
      </p>
    </section>
  );
}

function verdict(origin: TreeNode, { originStatus, cause }: Failure) {
  if (cause !== null) {
    const words = cause.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
    return <>failed: {words}</>;
  }
  if (origin.kind === "condition") return originStatus === "failure" ? "was false" : "was true";
  return WORDS[originStatus].toLowerCase();
}

function Position({ node: { position } }: { node: TreeNode }) {
  return (
    <span className="mono muted" title={position}>
      {position.split(/[/\\]/).at(-1)}
    </span>
  );
}

function NodeLink({ node, onShow }: { node: TreeNode; onShow: Props["onShow"] }) {
  return (
    <button
      className={`quiet node-link kind-${node.kind}`}
      title={node.position}
      onClick={() => onShow(node)}
    >
      <Icon name={node.kind} />
      <span>{nameOf(node)}</span>
    </button>
  );
}
