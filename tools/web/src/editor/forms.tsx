// The forms that declare a node, add a tree and edit a parameter.

import { useState, type ReactNode } from "react";
import { IconButton } from "../ui/controls";
import { Icon, type IconName } from "../ui/Icon";
import type { Edit, Named, Parameter, Refactoring } from "./api";
import type { Item, Outline } from "./outline";
import { Popup } from "./Popup";
import { Prose } from "./Prose";
import type { Session } from "./Session";

interface Common {
  session: Session;
  onClose: () => void;
}

interface FormProps extends Common {
  title: string;
  action: string;
  describe: (outline: Outline) => Edit | Refactoring | undefined;
  onDone?: () => void;
  children: ReactNode;
}

/** Stays open, and says why, if its edit is refused. */
function Form({ session, title, action, describe, onDone, onClose, children }: FormProps) {
  const [refusal, setRefusal] = useState<string>();
  const submit = async () => {
    if (!(await session.edit(describe, setRefusal))) return;
    onClose();
    onDone?.();
  };
  return (
    <Popup label={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        {children}
        {refusal && (
          <p className="refusal" role="alert">
            <Prose text={refusal} />
          </p>
        )}
        <div className="row end">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button className="primary">{action}</button>
        </div>
      </form>
    </Popup>
  );
}

function Line(props: {
  label: string;
  value: string;
  placeholder: string;
  required?: boolean;
  onChange: (text: string) => void;
}) {
  const { label, onChange, ...rest } = props;
  return (
    <label className="stacked">
      {label}
      <input
        {...rest}
        onFocus={({ target }) => target.select()}
        spellCheck={false}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}

const NEW_PORT: Parameter = { direction: "in", name: "", type: "", default: "", optional: false };
const USUAL_TYPES = ["bool", "i32", "u32", "f32", "f64", "String", "Duration"];

function PortRow({
  port,
  onChange,
  children,
}: {
  port: Parameter;
  onChange: (port: Parameter) => void;
  children?: ReactNode;
}) {
  const text = (key: "name" | "type" | "default") => ({
    className: "mono",
    placeholder: key,
    "aria-label": `Port ${key}`,
    spellCheck: false,
    value: port[key],
    onChange: ({ target }: { target: HTMLInputElement }) => onChange({ ...port, [key]: target.value }),
  });
  return (
    <div className="row port-row">
      <select
        aria-label="Direction"
        value={port.direction}
        onChange={({ target }) => onChange({ ...port, direction: target.value })}
      >
        <option>in</option>
        <option>out</option>
        <option>inout</option>
      </select>
      <input {...text("name")} required />
      <input {...text("type")} list="types" />
      <input {...text("default")} />
      <label className="row muted">
        <input
          type="checkbox"
          checked={port.optional}
          onChange={({ target }) => onChange({ ...port, optional: target.checked })}
        />
        optional
      </label>
      {children}
    </div>
  );
}

function KnownTypes({ session }: { session: Session }) {
  const { templates, constants } = session.state.outline.view;
  const ofPorts = templates
    .filter(({ own }) => own)
    .flatMap(({ ports }) => ports.flatMap(({ accepts }) => accepts ?? []));
  const types = new Set([...ofPorts, ...constants.flatMap(({ type }) => type ?? []), ...USUAL_TYPES]);
  return (
    <datalist id="types">
      {[...types].map((type) => (
        <option key={type} value={type} />
      ))}
    </datalist>
  );
}

const ROLES = {
  Action: { icon: "action", returns: "", children: "", hint: "Succeeds, fails or runs on" },
  Condition: { icon: "condition", returns: "bool", children: "", hint: "Is true or false at once" },
  Command: { icon: "action", returns: "()", children: "", hint: "Always succeeds at once" },
  Decorator: { icon: "decorator", returns: "", children: "1", hint: "Controls one child" },
  Control: { icon: "control", returns: "", children: "1..", hint: "Controls several children" },
} satisfies Record<string, { icon: IconName; returns: string; children: string; hint: string }>;
type Role = keyof typeof ROLES;

const DIRECTIONS: Record<string, string> = { "->": "out", "<->": "inout" };

/** `like` is a use of the node, whose bindings and children fill the form in. */
export function DeclareForm(
  props: Common & { name: string; like?: Item; onDeclared: (name: string) => void },
) {
  const children = props.like?.pins[0]?.children.length;
  const [name, setName] = useState(props.name);
  const [doc, setDoc] = useState("");
  const [role, setRole] = useState<Role>(
    children === undefined ? "Action" : children === 1 ? "Decorator" : "Control",
  );
  const [ports, setPorts] = useState(
    (props.like?.bindings ?? []).map(({ port, arrow }) => ({
      ...NEW_PORT,
      name: port,
      direction: DIRECTIONS[arrow] ?? "in",
    })),
  );
  const [slow, setSlow] = useState(false);
  const { returns, children: arity } = ROLES[role];
  const declaration = { name, doc, ports, returns, children: arity, windsDown: slow && role === "Action" };
  return (
    <Form
      {...props}
      title="Declare a node"
      action="Declare"
      describe={() => ({ do: "declare", declaration })}
      onDone={() => props.onDeclared(name.trim())}
    >
      <Line label="Name" value={name} placeholder="ChasePlayer" required onChange={setName} />
      <div className="roles">
        {(Object.keys(ROLES) as Role[]).map((one) => (
          <button
            key={one}
            type="button"
            className={`kind-${ROLES[one].icon}`}
            aria-pressed={one === role}
            onClick={() => setRole(one)}
          >
            <span className="row">
              <Icon name={ROLES[one].icon} /> {one}
            </span>
            <small className="muted">{ROLES[one].hint}</small>
          </button>
        ))}
      </div>
      <Line label="Description" value={doc} placeholder="What it does, for the palette" onChange={setDoc} />
      {role === "Action" && (
        <label className="row">
          <input type="checkbox" checked={slow} onChange={({ target }) => setSlow(target.checked)} />
          Winds down{" "}
          <span className="muted">A halt takes time, and nothing starts in its place until then</span>
        </label>
      )}
      {ports.map((port, index) => (
        <PortRow key={index} port={port} onChange={(changed) => setPorts(ports.with(index, changed))}>
          <IconButton
            icon="close"
            label="Remove the port"
            onClick={() => setPorts(ports.toSpliced(index, 1))}
          />
        </PortRow>
      ))}
      <div className="row">
        <button type="button" onClick={() => setPorts([...ports, NEW_PORT])}>
          <Icon name="plus" /> Add a port
        </button>
      </div>
      <KnownTypes session={props.session} />
    </Form>
  );
}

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
  const old = named.member ?? named.item.split("::").at(-1) ?? "";
  const [name, setName] = useState(old);
  const title = `Rename ${old}${named.member === undefined ? "" : ` of ${named.item}`}`;
  return (
    <Form {...props} title={title} action="Rename" describe={() => ({ do: "rename", named, name })}>
      <Line label="Name" value={name} placeholder={old} required onChange={setName} />
      <p className="muted">Every use follows, in other files too. Your Rust methods and fields do not.</p>
    </Form>
  );
}
