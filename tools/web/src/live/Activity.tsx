// What the agent is doing and what was last interrupted, as text that can be read at any zoom.

import { Coded, NodeLink, When, type PanelProps } from "./links";
import { isActive, statusIn, wasRestarted } from "./marks";
import type { Halt, Mark } from "./protocol";
import { nameOf, pathTo, type TreeNode } from "./tree";

const MOST_ROWS = 200;
const MOST_HALTS = 8;
const INDENT = 9;

interface Row {
  node: TreeNode;
  mark: Mark;
}

export function Activity(props: PanelProps) {
  const { tree, picture } = props;
  const rows = picture.marks.flatMap((mark) => {
    const node = tree.nodes[mark.node];
    return node && !node.isBlock ? { node, mark } : [];
  });
  const active = rows.filter(({ mark }) => isActive(mark));
  const last = rows.reduce((last, { mark }) => Math.max(last, mark.halt?.frame ?? -1), -1);
  const halts = new Map<string, { halt: Halt; rows: Row[] }>();
  for (const row of rows) {
    const { halt } = row.mark;
    if (halt?.frame !== last) continue;
    const key = `${halt.by} ${halt.cause}`;
    halts
      .set(key, halts.get(key) ?? { halt, rows: [] })
      .get(key)
      ?.rows.push(row);
  }
  return (
    <>
      <section aria-label="Active path">
        <h3>Active path</h3>
        {active.length > 0 && <Sleep {...props} />}
        {active.length > 0 ? (
          <Outline {...props} rows={active} />
        ) : (
          <p className="muted">Nothing is running.</p>
        )}
      </section>
      {picture.editHalted && (
        <section aria-label="Edit">
          <p className="verdict halted">
            Nodes were halted when the tree was changed.{" "}
            <button className="text" onClick={() => props.onGo(picture.tree - 1)}>
              Show them
            </button>
          </p>
        </section>
      )}
      {halts.size > 0 && (
        <section aria-label="Halts">
          <h3>{last === picture.frame ? "Halted" : "Last halted"}</h3>
          {[...halts].slice(0, MOST_HALTS).map(([key, { halt, rows }]) => (
            <div key={key} className="halt">
              <HaltCause {...props} halt={halt} />
              <Outline {...props} rows={rows} asHalted />
            </div>
          ))}
          {halts.size > MOST_HALTS && <p className="muted">and {halts.size - MOST_HALTS} more</p>}
        </section>
      )}
    </>
  );
}

/** For a tree that is polled: when it is due, and which node needs that. */
function Sleep({ tree, picture: { due }, onShow }: PanelProps) {
  if (!due) return null;
  const node = tree.nodes[due.node ?? -1];
  const link = node && (
    <button className="text" title={node.position} onClick={() => onShow(node)}>
      {nameOf(node)}
    </button>
  );
  return (
    <p className="verdict sleeping">
      {due.when === "now" && (link ? <>Kept awake by {link}.</> : "Awake.")}
      {due.when === "woken" && "Asleep until it is woken."}
      {typeof due.when === "number" && (
        <>
          Asleep until its clock reads {due.when.toLocaleString("en")} s{link && <>, for {link}</>}.
        </>
      )}
    </p>
  );
}

export function HaltCause({ halt, ...props }: PanelProps & { halt: Halt }) {
  const culprit = props.tree.nodes[halt.child ?? halt.by ?? -1];
  return (
    <p className="verdict halted">
      Halted <Coded text={halt.cause} />, <When {...props} moment={halt} />.{" "}
      {culprit && (
        <button className="text" title={culprit.position} onClick={() => props.onShow(culprit)}>
          Show the cause
        </button>
      )}
    </p>
  );
}

function Outline({
  rows,
  asHalted = false,
  picture,
  onShow,
}: PanelProps & { rows: Row[]; asHalted?: boolean }) {
  const shown = rows.slice(0, MOST_ROWS).map((row) => ({ ...row, depth: pathTo(row.node).length }));
  const depths = shown.map(({ depth }) => depth);
  const top = Math.min(...depths);
  // A deep path is indented by less, to leave room for the names.
  const indent = Math.min(INDENT, 110 / (Math.max(...depths) - top));
  return (
    <ol className="outline">
      {shown.map(({ node, mark, depth }) => {
        const stuck = asHalted && mark.halt?.stuck && "failed to stop";
        const note = wasRestarted(mark, picture)
          ? "restarted"
          : mark.status === "stopping"
            ? "stopping"
            : stuck;
        return (
          <li key={node.id} style={{ paddingLeft: (depth - top) * indent }}>
            <NodeLink
              {...{ node, onShow }}
              icon={asHalted && mark.status !== "stopping" ? "halted" : statusIn(picture, mark)}
            >
              {note && <small>{note}</small>}
            </NodeLink>
          </li>
        );
      })}
      {rows.length > MOST_ROWS && <li className="muted">and {rows.length - MOST_ROWS} more</li>}
    </ol>
  );
}
