// A tree's parameters and variables, in the inspector.

import { IconButton } from "../ui/controls";
import type { Dialog } from "./dialog";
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
  const remove = (index: number) =>
    session.edit(
      (now) => now.all([item.key]).map(({ id }) => ({ do: "setParameter" as const, tree: id, index }))[0],
    );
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
          <IconButton icon="close" label={`Remove ${name}`} onClick={() => void remove(index)} />
        </div>
      ))}
      <h3>Variables</h3>
      {variables.length === 0 && <p className="muted">None yet. Naming one on a port makes it.</p>}
      <div className="row wrap">
        {variables.map(({ text, type }) => (
          <button
            key={text}
            className="chip mono"
            title="Rename"
            onClick={() => onDialog({ type: "rename", named: { item: item.title, member: text } })}
          >
            <span>
              {text}
              {type && <span className="muted">: {type}</span>}
            </span>
          </button>
        ))}
      </div>
    </>
  );
}
