// Finding a node again after its tree has been edited.

import type { Tree, TreeNode } from "./tree";

const head = ({ title, label, bindings }: TreeNode) => JSON.stringify([title, label, bindings]);

const digests = new WeakMap<TreeNode, number>();

/** A hash of a node and all that is beneath it. */
function digest(node: TreeNode): number {
  let hash = digests.get(node);
  if (hash === undefined) {
    hash = 0;
    for (const letter of head(node) + node.children.map(digest).join())
      hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
    digests.set(node, hash);
  }
  return hash;
}

/** From the surest to the loosest. */
const LIKENESSES: ((node: TreeNode) => unknown)[] = [digest, head, (node) => node.title];

/** The node of `tree` that is this one, if there is no doubt which that is. */
export function counterpart(node: TreeNode, tree: Tree): TreeNode | undefined {
  if (node.tree.name !== tree.name) return undefined;
  if (node.tree.fingerprint === tree.fingerprint) return tree.nodes[node.id];
  const siblings = node.parent ? counterpart(node.parent, tree)?.children : tree.nodes.slice(0, 1);
  return (
    match(node, node.parent?.children ?? [node], siblings ?? [], LIKENESSES) ??
    // It has been moved or wrapped.
    match(node, node.tree.nodes, tree.nodes, [digest, head])
  );
}

function match(node: TreeNode, olds: TreeNode[], news: TreeNode[], likenesses: typeof LIKENESSES) {
  for (const likeness of likenesses) {
    const own = likeness(node);
    const alike = (nodes: TreeNode[]) => nodes.filter((other) => likeness(other) === own);
    if (alike(olds).length === alike(news).length) return alike(news)[alike(olds).indexOf(node)];
    if (alike(news).length > 0) return undefined;
    const [before, after] = [new Set(olds.map(likeness)), new Set(news.map(likeness))];
    olds = olds.filter((other) => !after.has(likeness(other)));
    news = news.filter((other) => !before.has(likeness(other)));
  }
  return undefined;
}
