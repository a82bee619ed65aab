// The panel that edits the selected node.

import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import type { Offer, Port, Property } from "./api";
import type { Commands } from "./commands";
import { renaming, type Dialog } from "./dialog";
import type { Commit } from "./Field";
import { NodeField } from "./NodeField";
import { prettyArrow, type Item } from "./outline";
import { ProblemRow } from "./Problems";
import { Prose } from "./Prose";
import { SelectArms } from "./SelectArms";
import type { Session } from "./Session";
import { useStore } from "./store";
import { TreeDetails } from "./TreeDetails";

interface Props {
  session: Session;
  commands: Commands;
  onDialog: (dialog: Dialog) => void;
}

export function Inspector(props: Props) {
  const { session, commands, onDialog } = props;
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
          {link === undefined && (
            <button onClick={() => onDialog({ type: "subtree" })}>
              <Icon name="subtree" /> Make a subtree…
            </button>
          )}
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
  const variables = [...(item.canvas?.variables ?? []), ...(item.canvas?.fields ?? [])].filter(
    ({ text }, index, all) => all.findIndex((other) => other.text === text) === index,
  );
  const values = [...variables, ...outline.view.constants];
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
  const owner = { session, item };
  const rename = renaming(outline, item);
  const notify = (reason: string) => session.notify(reason);

  const offersFor = ({ arrow, accepts }: Port): Offer[] =>
    (arrow === "<-" ? values : variables.filter(({ writable }) => writable)).filter(
      ({ type }) => type === null || accepts === null || accepts.includes(type),
    );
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
        {rename && (
          <IconButton
            icon="pencil"
            label={`Rename ${item.title}`}
            keys="F2"
            onClick={() => onDialog(rename)}
          />
        )}
        {item.kind === "subtree" && template && item.range && (
          <button title="Put its nodes here (I)" onClick={() => commands.inline()}>
            Inline
          </button>
        )}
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
          <NodeField
            {...owner}
            label="Expression"
            value={item.formula}
            offers={
              item.hasArms || item.kind === "condition"
                ? values.filter(({ type }) => item.hasArms ?? type === "bool")
                : []
            }
            onCommit={setter((text) => ({ set: "formula", text }))}
          />
        )}
        {[...declared, ...strays].map((port) => {
          const name = bindingOf(port)?.port ?? port.name;
          return (
            <NodeField
              {...owner}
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
            >
              {template?.own && declared.includes(port) && (
                <IconButton
                  icon="pencil"
                  label={`Rename the port ${name}`}
                  onClick={() => onDialog({ type: "rename", named: { item: template.name, member: name } })}
                />
              )}
            </NodeField>
          );
        })}
        {item.hasArms &&
          [...item.pins.map((pin, index) => ({ ...pin, index })), { label: "", index: undefined }].map(
            ({ label, index }) => (
              <NodeField
                {...owner}
                key={index ?? "new"}
                label={index === undefined ? "New arm" : `Arm ${index + 1}`}
                value={label}
                placeholder={index === undefined ? "a pattern, or _ for any" : "left empty, it is removed"}
                offers={outline.view.patterns.filter(
                  ({ type }) => type === values.find(({ text }) => text === item.formula)?.type,
                )}
                onCommit={setter((text) => ({ set: "arm", index, text }))}
              />
            ),
          )}
        {item.guards && (
          <SelectArms
            outline={outline}
            item={item}
            onSet={(property) => void setter(() => property)("", notify)}
          />
        )}
        {(["weight", "score"] as const).map(
          (set) =>
            (rates === set || item[set] !== undefined) && (
              <NodeField
                {...owner}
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
            <NodeField
              {...owner}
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
