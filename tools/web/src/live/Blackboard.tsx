import { useState } from "react";
import { nameOf, type Tree, type TreeNode } from "./tree";

/** With more variables than this there is a field to find one, and no more than `MOST_SHOWN` are listed. */
const FEW = 12;
const MOST_SHOWN = 200;

interface Props {
  tree: Tree;
  values: (string | null)[];
  onShow: (node: TreeNode) => void;
}

/** The tree's own variables, then those of each call of a subtree. */
export function Blackboard({ tree, values, onShow }: Props) {
  const [search, setSearch] = useState("");
  if (tree.variables.length === 0) return <p className="muted">There are no variables.</p>;
  const found = tree.variables
    .map((variable, index) => ({ ...variable, index }))
    .filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()))
    .sort((a, b) => (a.call ?? -1) - (b.call ?? -1));
  return (
    <>
      {tree.variables.length > FEW && (
        <input
          type="search"
          placeholder="Find a variable"
          aria-label="Find a variable"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      <div className="variables">
        {found.slice(0, MOST_SHOWN).map(({ call, name, index }, place) => {
          const owner = call === null || call === found[place - 1]?.call ? undefined : tree.nodes[call];
          const value = values[index] ?? null;
          return (
            <div key={index}>
              {owner && (
                <button className="text" title={owner.position} onClick={() => onShow(owner)}>
                  {nameOf(owner)}
                </button>
              )}
              <div className="variable mono" data-variable={name}>
                <span>{name}</span>
                <span className={value === null ? "unset" : "value"}>{value ?? "unset"}</span>
              </div>
            </div>
          );
        })}
      </div>
      {found.length > MOST_SHOWN && <p className="muted">and {found.length - MOST_SHOWN} more</p>}
    </>
  );
}
