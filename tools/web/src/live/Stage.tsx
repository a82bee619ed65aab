// One picture of a tree: the canvas, the outline and the inspector.

import { Panel } from "@xyflow/react";
import { useCallback, useMemo, useState } from "react";
import { createPortal } from "react-dom";
import type { Direction, Status, Tag } from "../graph/graph";
import { layOut } from "../graph/layout";
import { TreeCanvas } from "../graph/TreeCanvas";
import { usePreference } from "../ui/preferences";
import { Activity } from "./Activity";
import type { AgentView, ViewState } from "./AgentView";
import { Blackboard } from "./Blackboard";
import { NodeOrders } from "./Controls";
import { counterpart } from "./counterpart";
import { Inspector } from "./Inspector";
import { isActive, statusIn, wasRestarted } from "./marks";
import { isForcing, ordersIn, type Order } from "./orders";
import type { Picture } from "./protocol";
import { pathTo, TOP, type Tree, type TreeNode } from "./tree";

interface Props {
  tree: Tree;
  picture: Picture;
  view: AgentView;
  state: ViewState;
  mayControl: boolean;
  dock: HTMLElement | null;
}

export function Stage({ tree, picture, view, state, mayControl, dock }: Props) {
  const [direction, setDirection] = usePreference<Direction>("direction", "right");
  const [tracking, setTracking] = usePreference<boolean>("track-running", false);
  const [folded, onFold] = useFolds(tree);
  const [picked, setPicked] = useState<TreeNode>();
  const [asked, setAsked] = useState<{ id: string }>();

  const layout = useMemo(() => layOut(tree.graph, direction, folded), [tree, direction, folded]);
  const node = useMemo(() => picked && counterpart(picked, tree), [picked, tree]);
  const selected = useMemo(() => new Set(node ? [String(node.id)] : []), [node]);
  const orders = useMemo(() => ordersIn(state.orders, tree), [state.orders, tree]);
  const { running, ...marks } = useMemo(() => readMarks(tree, picture, orders), [tree, picture, orders]);
  const tracked = tracking
    ? pathTo(running).findLast(({ id }) => layout.cards.has(String(id)))?.id
    : undefined;
  const reveal = useMemo(() => (tracked === undefined ? asked : { id: String(tracked) }), [tracked, asked]);

  const onShow = (node: TreeNode) => {
    for (const { id } of pathTo(node.parent)) if (folded.has(String(id))) onFold(String(id));
    setTracking(false);
    setPicked(node);
    setAsked({ id: String(pathTo(node).at(-1)?.id) });
  };
  const shared = { tree, picture, selected: node, onShow, onGo: (frame: number) => view.go(frame) };
  return (
    <>
      <div className="canvas">
        <TreeCanvas
          {...{ layout, ...marks, selected, reveal, onFold }}
          subject={tree.name}
          onSelect={(ids) => setPicked(tree.nodes[Number(ids.at(-1))])}
          onDirection={setDirection}
        >
          <Panel position="top-right" className="tools">
            <button className="quiet" aria-pressed={tracking} onClick={() => setTracking(!tracking)}>
              Keep running node in sight
            </button>
          </Panel>
        </TreeCanvas>
      </div>
      <aside className="inspector">
        <Blackboard
          {...shared}
          settings={state.news?.vitals.settings ?? []}
          onSet={mayControl ? (call, name, value) => view.command("set", { call, name, value }) : undefined}
        />
        <Inspector {...shared}>
          {mayControl && node && (
            <NodeOrders {...{ node, orders }} onToggle={(order) => view.toggle(order)} />
          )}
        </Inspector>
      </aside>
      {dock && createPortal(<Activity {...shared} />, dock)}
    </>
  );
}

/** The ids of the folded nodes, which stay folded when the tree is edited. */
function useFolds(tree: Tree) {
  const [folds, setFolds] = useState<TreeNode[]>([]);
  const folded = useMemo(
    () => new Set(folds.map((node) => String(counterpart(node, tree)?.id))),
    [folds, tree],
  );
  const toggle = useCallback(
    (id: string) =>
      setFolds((before) => {
        const node = tree.nodes[Number(id)];
        const others = before.filter((other) => counterpart(other, tree) !== node);
        return node && others.length === before.length ? [...before, node] : others;
      }),
    [tree],
  );
  return [folded, toggle] as const;
}

function readMarks(tree: Tree, picture: Picture, orders: Order[]) {
  const { marks, frame, status } = picture;
  const statuses = new Map<string, Status>([
    [TOP, marks[0] && isActive(marks[0]) ? statusIn(picture, marks[0]) : status],
  ]);
  const [earlier, tags] = [new Set<string>(), new Map<string, Tag[]>()];
  const tag = (id: number, word: Tag) => tags.set(String(id), [...(tags.get(String(id)) ?? []), word]);
  let running: TreeNode | undefined;
  for (const mark of marks) {
    const node = tree.nodes[mark.node];
    statuses.set(String(mark.node), statusIn(picture, mark));
    if (wasRestarted(mark, picture)) tag(mark.node, "restarted");
    if (!isActive(mark) && mark.frame !== frame) earlier.add(String(mark.node));
    if (isActive(mark) && node?.parent === running) running = node;
  }
  if (picture.due?.when === "now" && picture.due.node !== null) tag(picture.due.node, "awake");
  for (const order of orders) tag(order.node.id, isForcing(order) ? "forced" : "breakpoint");
  return { statuses, earlier, tags, running };
}
