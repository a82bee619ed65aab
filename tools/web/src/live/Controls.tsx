// What acts on the agent itself, and not only on the view of it.

import { Icon } from "../ui/Icon";
import { useShortcuts } from "../ui/shortcuts";
import type { AgentView, ViewState } from "./AgentView";
import { isForcing, type Order } from "./orders";
import { nameOf, type TreeNode } from "./tree";

const EVENTS = { start: "started", end: "ended", halt: "was halted" };

const counted = (count: number, what: string) =>
  count === 0 ? [] : `${count} ${what}${count > 1 ? "s" : ""}`;

export function Controls({
  view,
  state: { news, shown, following, orders },
}: {
  view: AgentView;
  state: ViewState;
}) {
  const { paused = false, hit } = news?.vitals ?? {};
  // These fail only when the program or the agent has gone, which the banners say.
  const command = (name: "pause" | "continue" | "step") => void view.command(name).catch(() => undefined);
  const [toggle, step] = [() => command(paused ? "continue" : "pause"), () => command("step")];
  useShortcuts({ p: toggle, s: step });
  const node = hit && following ? shown?.tree.nodes[hit.node] : undefined;
  const forced = orders.filter(isForcing).length;
  const summary = [counted(orders.length - forced, "breakpoint"), counted(forced, "forced result")].flat();
  return (
    <span className="controls">
      {hit && node && (
        <span className="crumb hit">
          <b>{nameOf(node)}</b> {EVENTS[hit.trigger]}
        </span>
      )}
      {orders.length > 0 && (
        <button className="quiet" title={summary.join(" and ")} onClick={() => view.clearOrders()}>
          Clear {summary.length > 1 ? `${orders.length} orders` : summary}
        </button>
      )}
      <button className={paused ? "primary" : ""} title="P" onClick={toggle}>
        <Icon name={paused ? "play" : "pause"} />
        {paused ? "Continue" : "Pause agent"}
      </button>
      <button title="Let it tick once (S)" onClick={step}>
        <Icon name="step" />
        Step
      </button>
    </span>
  );
}

interface OrderProps {
  node: TreeNode;
  orders: Order[];
  onToggle: (order: Order) => void;
}

/** The breakpoints of one node, and a leaf's forced result. */
export function NodeOrders({ node, orders, onToggle }: OrderProps) {
  const row = (title: string, words: Order["word"][]) => (
    <div className="orders" role="group" aria-label={title}>
      <span className="muted">{title}</span>
      {words.map((word) => (
        <button
          key={word}
          aria-pressed={orders.some((order) => order.node === node && order.word === word)}
          onClick={() => onToggle({ node, word })}
        >
          {word}
        </button>
      ))}
    </div>
  );
  return (
    <>
      {row("Break on", ["start", "end", "halt"])}
      {node.isLeaf && row("Force", ["success", "failure"])}
    </>
  );
}
