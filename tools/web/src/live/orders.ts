// Breakpoints and forced results.

import { counterpart } from "./counterpart";
import type { Trigger } from "./protocol";
import type { Tree, TreeNode } from "./tree";

export type Result = "success" | "failure";

export interface Order {
  node: TreeNode;
  word: Trigger | Result;
}

export const isForcing = ({ word }: Pick<Order, "word">) => word === "success" || word === "failure";

/** Those that `tree` has a node for, on its nodes. */
export const ordersIn = (orders: Order[], tree: Tree): Order[] =>
  orders.flatMap(({ node, word }) => {
    const found = counterpart(node, tree);
    return found ? { node: found, word } : [];
  });

/** Gives or takes back an order. A leaf is forced to one result at most. */
export function toggled(orders: Order[], order: Order): Order[] {
  const isAbout = ({ node }: Order) => counterpart(node, order.node.tree) === order.node;
  const isSame = (other: Order) => isAbout(other) && other.word === order.word;
  if (orders.some(isSame)) return orders.filter((other) => !isSame(other));
  return [...orders.filter((other) => !(isAbout(other) && isForcing(other) && isForcing(order))), order];
}

/** As the program takes them: the ids for each word. */
export function written(orders: Order[], tree: Tree): Record<string, string> {
  const lists: Record<string, string> = { fingerprint: tree.fingerprint };
  for (const { node, word } of ordersIn(orders, tree)) lists[word] = `${lists[word] ?? ""}${node.id},`;
  return lists;
}

export function read({ fingerprint, ...lists }: Record<string, string>, tree: Tree): Order[] {
  if (fingerprint !== tree.fingerprint) return [];
  return Object.entries(lists).flatMap(([word, ids]) =>
    (ids.match(/\d+/g) ?? []).flatMap((id) => {
      const node = tree.nodes[Number(id)];
      return node ? { node, word: word as Order["word"] } : [];
    }),
  );
}
