// The forms that add a tree, edit a parameter and refactor.

import { useState } from "react";
import type { Edit, Named, Refactoring } from "./api";
import { Form, KnownTypes, Line, NEW_PORT, PortRow, type Common } from "./formParts";
import type { Item, Outline } from "./outline";

export function TreeForm(props: Common) {
  const [name, setName] = useState("");
  return (
    <Form {...props} title="New tree" action="Add" describe={() => ({ do: "addTree", name })}>
      <Line label="Name" value={name} placeholder="Flee" required onChange={setName} />
    </Form>
  );
}

export function ParameterForm({ tree, index, ...props }: Common & { tree: Item; index?: number }) {
  const [port, setPort] = useState(tree.parameters?.[index ?? -1] ?? NEW_PORT);
  const describe = (outline: Outline): Edit | Refactoring | undefined => {
    const [then] = outline
      .all([tree.key])
      .map(({ id }): Edit => ({ do: "setParameter", tree: id, index, port }));
    const member = tree.parameters?.[index ?? -1]?.name;
    const isRenamed = then && member !== undefined && member !== port.name.trim();
    return isRenamed ? { do: "rename", named: { item: tree.title, member }, name: port.name, then } : then;
  };
  return (
    <Form
      {...props}
      title={`Parameter of ${tree.title}`}
      action={index === undefined ? "Add" : "Change"}
      describe={describe}
    >
      <PortRow port={port} onChange={setPort} />
      <KnownTypes session={props.session} />
    </Form>
  );
}

export function SubtreeForm(props: Common) {
  const [name, setName] = useState("");
  const describe = (): Refactoring => ({
    do: "makeSubtree",
    nodes: props.session.selection.map(({ id }) => id),
    name,
  });
  return (
    <Form {...props} title="Make a subtree" action="Make" describe={describe}>
      <Line label="Name" value={name} placeholder="Flee" required onChange={setName} />
      <p className="muted">
        The variables that these nodes share with the rest of the tree become its parameters.
      </p>
    </Form>
  );
}

export function RenameForm({ named, ...props }: Common & { named: Named }) {
  const old = named.shown ?? named.member ?? named.item.split("::").at(-1) ?? "";
  const [name, setName] = useState(old);
  const title = `Rename ${old}${named.member === undefined ? "" : ` of ${named.item}`}`;
  return (
    <Form {...props} title={title} action="Rename" describe={() => ({ do: "rename", named, name })}>
      <Line label="Name" value={name} placeholder={old} required onChange={setName} />
      <p className="muted">Every use follows, in other files too. Your Rust methods and fields do not.</p>
    </Form>
  );
}
