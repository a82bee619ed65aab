// Buttons that lead to a node or to a tick.

import type { ReactNode } from "react";
import { Icon, type IconName } from "../ui/Icon";
import type { Moment, Picture } from "./protocol";
import { nameOf, type Tree, type TreeNode } from "./tree";

/** What every panel is given. */
export interface PanelProps {
  tree: Tree;
  picture: Picture;
  selected?: TreeNode;
  onShow: (node: TreeNode) => void;
  onGo: (frame: number) => void;
}

export function When({ moment, picture, onGo }: PanelProps & { moment: Moment }) {
  if (moment.frame === picture.frame) return <span className="muted">in this tick</span>;
  return (
    <button className="text" title="Go to that tick" onClick={() => onGo(moment.frame)}>
      in tick {moment.tick.toLocaleString("en")}
    </button>
  );
}

interface LinkProps extends Pick<PanelProps, "onShow"> {
  node: TreeNode;
  /** Its kind's, unless given. */
  icon?: IconName;
  children?: ReactNode;
}

export function NodeLink({ node, onShow, icon, children }: LinkProps) {
  return (
    <button
      className={`quiet node-link ${icon ?? `kind-${node.kind}`}`}
      title={`${nameOf(node)}, at ${node.position}`}
      onClick={() => onShow(node)}
    >
      <Icon name={icon ?? node.kind} />
      <span>{nameOf(node)}</span>
      {children}
    </button>
  );
}

/** Text in which backticks mark code. */
export const Coded = ({ text }: { text: string }) =>
  text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
