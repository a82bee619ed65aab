// A tree's parameters and variables, and the file's constants, in the inspector.

import { IconButton } from "../ui/controls";
import type { Edit, Id } from "./api";
import type { Dialog } from "./dialog";
import { Check } from "./formParts";
import { NodeField } from "./NodeField";
import type { Item } from "./outline";
import type { Session } from "./Session";

interface Props {
  session: Session;
  item: Item;
  onDialog: (dialog: Dialog) => void;
}

export function TreeDetails({ session, item, onDialog }: Props) {
  const parameters = item.parameters ?? [];
  const variables = item.canvas?.variables.slice(parameters.length) ?? [];
  const { outline } = session.state;
  const edit = (describe: (tree: Id) => Edit) =>
    void session.edit((now) => now.all([item.key]).map(({ id }) => describe(id))[0]);
  return (
    <>
      <div className="row">
        <h3>Parameters</h3>
        <IconButton
          icon="plus"
          label="Add a parameter"
          onClick={() => onDialog({ type: "parameter", tree: item })}
        />
      </div>
      {parameters.map(({ direction, name, type, default: preset }, index) => (
        <div key={index} className="row">
          <button
            className="chip mono"
            title="Edit"
            onClick={() => onDialog({ type: "parameter", tree: item, index })}
          >
            {direction} {name}
            {type && `: ${type}`}
            {preset && ` = ${preset}`}
          </button>
          <IconButton
            icon="close"
            label={`Remove ${name}`}
            onClick={() => edit((tree) => ({ do: "setParameter", tree, index }))}
          />
        </div>
      ))}
      <Check
        label="Takes children"
        hint="for its node “children”"
        checked={outline.templateOf(item)?.takesChildren ?? false}
        onChange={(takes) => edit((tree) => ({ do: "setChildren", tree, takes }))}
      />
      <h3>Variables</h3>
      {variables.length === 0 && <p className="muted">None yet. Naming one on a port makes it.</p>}
      <div className="row wrap">
        {variables.map(({ key, text, type }) => (
          <button
            key={key}
            className="chip mono"
            title="Rename"
            onClick={() =>
              onDialog({ type: "rename", named: { item: item.title, member: key, shown: text } })
            }
          >
            <span>
              {text}
              {type && <span className="muted">: {type}</span>}
            </span>
          </button>
        ))}
      </div>
      {outline.view.tunables.length > 0 && <h3>Constants</h3>}
      {outline.view.tunables.map(([name, type, value]) => (
        <NodeField
          {...{ session, item, value }}
          key={name}
          label={name}
          heading={
            <>
              <code>{name}</code> <small>{type}</small>
            </>
          }
          onCommit={(text, refuse) => session.edit(() => ({ do: "setConstant", name, text }), refuse, false)}
        >
          <IconButton
            icon="pencil"
            label={`Rename ${name}`}
            onClick={() => onDialog({ type: "rename", named: { item: name, isConstant: true } })}
          />
        </NodeField>
      ))}
    </>
  );
}
