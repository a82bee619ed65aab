// One picture of a tree: the canvas and the inspector.

import { Panel } from "@xyflow/react";
import { useMemo, useState } from "react";
import type { Direction, Status } from "../graph/graph";
import { layOut } from "../graph/layout";
import { TreeCanvas } from "../graph/TreeCanvas";
import { useFolding } from "../graph/useFolding";
import { usePreference } from "../ui/preferences";
import { Inspector } from "./Inspector";
import type { Picture } from "./protocol";
import { pathTo, TOP, type Tree, type TreeNode } from "./tree";

interface Props {
  tree: Tree;
  picture: Picture;
  onGo: (frame: number) => void;
}

export function Stage({ tree, picture, onGo }: Props) {
  const [direction, setDirection] = usePreference<Direction>("direction", "right");
  const [tracking, setTracking] = usePreference<boolean>("track-running", false);
  const [folded, onFold] = useFolding();
  const [picked, setPicked] = useState<string>();
  const [asked, setAsked] = useState<{ id: string }>();

  const layout = useMemo(() => layOut(tree.graph, direction, folded), [tree, direction, folded]);
  const selected = useMemo(() => new Set(picked === undefined ? [] : [picked]), [picked]);
  const { statuses, earlier, running } = useMemo(() => readMarks(tree, picture), [tree, picture]);
  const tracked = tracking
    ? pathTo(running[0]).findLast(({ id }) => layout.cards.has(String(id)))?.id
    : undefined;
  const reveal = useMemo(() => (tracked === undefined ? asked : { id: String(tracked) }), [tracked, asked]);

  const show = (node: TreeNode) => {
    for (const { id } of pathTo(node.parent)) if (folded.has(String(id))) onFold(String(id));
    setTracking(false);
    setPicked(String(node.id));
    setAsked({ id: String(node.id) });
  };
  return (
    <>
      <div className="canvas">
        <TreeCanvas
          {...{ layout, statuses, earlier, selected, reveal, onFold }}
          subject={tree.name}
          onSelect={(ids) => setPicked(ids.at(-1))}
          onDirection={setDirection}
        >
          <Panel position="top-right" className="tools">
            <button className="quiet" aria-pressed={tracking} onClick={() => setTracking(!tracking)}>
              Keep running node in sight
            </button>
          </Panel>
        </TreeCanvas>
      </div>
      <Inspector {...{ tree, picture, running, onGo }} selected={tree.nodes[Number(picked)]} onShow={show} />
    </>
  );
}

function readMarks(tree: Tree, { marks, frame, status }: Picture) {
  const statuses = new Map<string, Status>([[TOP, status]]);
  const earlier = new Set<string>();
  const innermost = new Set<TreeNode>();
  for (const mark of marks) {
    const node = tree.nodes[mark.node];
    statuses.set(String(mark.node), mark.status);
    if (mark.status !== "running") {
      if (mark.frame !== frame) earlier.add(String(mark.node));
    } else if (node) {
      innermost.add(node);
      if (node.parent) innermost.delete(node.parent);
    }
  }
  return { statuses, earlier, running: [...innermost] };
}
