// The panel that edits the selected node.

import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import type { Offer, Port, Property } from "./api";
import type { Commands } from "./commands";
import type { Dialog } from "./dialogs";
import { Field, type Commit } from "./Field";
import { prettyArrow, type Item } from "./outline";
import { ProblemRow } from "./Problems";
import { Prose } from "./Prose";
import type { Session } from "./Session";
import { useStore } from "./store";

interface Props {
  session: Session;
  commands: Commands;
  onDialog: (dialog: Dialog) => void;
}

export function Inspector(props: Props) {
  const { session, commands } = props;
  const { outline, selected, tree, link } = useStore(session);
  const items = outline.all(selected);
  const item = items[0] ?? outline.items[outline.canvas(tree)?.root ?? -1];
  if (link !== undefined || items.length > 1) {
    return (
      <div className="panel">
        <p className="muted">
          {link === undefined
            ? `${items.length} nodes are selected.`
            : "Click a node in the palette to put it on this link."}
        </p>
        <div className="row">
          <button onClick={() => commands.remove()}>
            <Icon name="trash" /> {link === undefined ? "Delete them" : "Disconnect"}
          </button>
        </div>
      </div>
    );
  }
  return item ? <NodePanel key={item.key} {...props} item={item} /> : <div className="panel" />;
}

function NodePanel({ session, commands, onDialog, item }: Props & { item: Item }) {
  const { outline } = useStore(session);
  const template = outline.templateOf(item);
  const variables = item.canvas?.variables ?? [];
  const rates = item.parent && outline.templateOf(item.parent.item)?.rates;
  const setter =
    (property: (text: string) => Property): Commit =>
    (text, refuse) =>
      session.edit(
        (now) =>
          now
            .all([item.key])
            .map(({ id }) => ({ do: "set" as const, node: id, property: property(text) }))[0],
        refuse,
        false,
      );
  const notify = (reason: string) => session.notify(reason);

  const offersFor = ({ arrow, accepts }: Port): Offer[] =>
    (arrow === "<-"
      ? [...variables, ...outline.view.constants]
      : variables.filter(({ writable }) => writable)
    ).filter(({ type }) => type === null || accepts === null || accepts.includes(type));
  const bindingOf = ({ name, alias }: Port) =>
    item.bindings?.find(({ port }) => port === name || port === alias);
  const declared = item.bindings ? (template?.ports ?? []) : [];
  const strays = (item.bindings ?? [])
    .filter((binding) => !declared.some((port) => bindingOf(port) === binding))
    .map(({ port, arrow }): Port => ({ ...UNKNOWN_PORT, name: port, arrow: arrow || "<-" }));
  const alike = outline.view.templates.filter(
    (other) =>
      item.bindings &&
      template?.takesChildren &&
      other.kind === item.kind &&
      other.text.startsWith(`${other.name} `) &&
      /^\p{Lu}/u.test(other.name),
  );

  return (
    <div className="panel">
      <div className={`panel-title kind-${item.kind}`}>
        <Icon name={item.kind} />
        <h2>{item.kind === "empty" ? "Empty place" : item.title}</h2>
        <span className="muted">
          {item.kind === "root" ? "tree" : item.kind === "empty" ? "" : item.kind}
        </span>
        <span className="spacer" />
        {item.kind === "subtree" && template && (
          <button onClick={() => commands.open(item)}>
            <Icon name="open" /> Open
          </button>
        )}
        {item.kind === "unknown" && item.bindings && (
          <button onClick={() => onDialog({ type: "declare", name: item.title, like: item })}>
            Declare it…
          </button>
        )}
      </div>
      {template?.doc && (
        <p className="muted">
          <Prose text={template.doc} />
        </p>
      )}
      {item.problems.map((problem, index) => (
        <ProblemRow key={index} session={session} problem={problem} />
      ))}
      <fieldset disabled={!item.range}>
        {item.formula !== undefined && (
          <Field
            label="Expression"
            value={item.formula}
            offers={
              item.hasArms || item.kind === "condition"
                ? variables.filter(({ type }) => item.hasArms ?? type === "bool")
                : []
            }
            onCommit={setter((text) => ({ set: "formula", text }))}
          />
        )}
        {[...declared, ...strays].map((port) => {
          const name = bindingOf(port)?.port ?? port.name;
          return (
            <Field
              key={port.name}
              label={name}
              heading={
                <span title={port.doc}>
                  <code>{name}</code> {prettyArrow(port.arrow)} <small>{port.type}</small>
                </span>
              }
              value={bindingOf(port)?.value ?? ""}
              placeholder={
                port.default ?? (port.required ? "required" : port.arrow === "->" ? "a variable" : "optional")
              }
              offers={offersFor(port)}
              onCommit={setter((text) => ({ set: "binding", port: name, arrow: port.arrow, text }))}
            />
          );
        })}
        {item.hasArms &&
          [...item.pins.map((pin, index) => ({ ...pin, index })), { label: "", index: undefined }].map(
            ({ label, index }) => (
              <Field
                key={index ?? "new"}
                label={index === undefined ? "New arm" : `Arm ${index + 1}`}
                value={label}
                placeholder={index === undefined ? "a value, or _ for any" : "left empty, it is removed"}
                offers={outline.view.constants.filter(
                  ({ type }) => type === variables.find(({ text }) => text === item.formula)?.type,
                )}
                onCommit={setter((text) => ({ set: "arm", index, text }))}
              />
            ),
          )}
        {(["weight", "score"] as const).map(
          (set) =>
            (rates === set || item[set] !== undefined) && (
              <Field
                key={set}
                label={set}
                value={item[set] ?? ""}
                onCommit={setter((text) => ({ set, text }))}
              />
            ),
        )}
        {template && alike.includes(template) && (
          <div className="field">
            <label htmlFor="node-type">Type</label>
            <select
              id="node-type"
              value={template.name}
              onChange={({ target }) => void setter((text) => ({ set: "name", text }))(target.value, notify)}
            >
              {alike.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </div>
        )}
        {item.parameters ? (
          <TreeDetails session={session} item={item} onDialog={onDialog} />
        ) : (
          item.kind !== "empty" && (
            <Field
              label="Label"
              value={item.label ?? ""}
              placeholder="a note on the card"
              onCommit={setter((text) => ({ set: "label", text }))}
            />
          )
        )}
      </fieldset>
    </div>
  );
}

const UNKNOWN_PORT = {
  alias: null,
  type: "no such port",
  accepts: null,
  required: false,
  default: null,
  doc: "",
};

function TreeDetails({ session, item, onDialog }: Omit<Props, "commands"> & { item: Item }) {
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
          <code key={text} className="chip">
            {text}
            {type && <span className="muted">: {type}</span>}
          </code>
        ))}
      </div>
    </>
  );
}
