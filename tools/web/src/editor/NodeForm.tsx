// The form that declares a node.

import { useState } from "react";
import { IconButton } from "../ui/controls";
import { Icon, type IconName } from "../ui/Icon";
import { Check, Form, KnownTypes, Line, NEW_PORT, PortRow, type Common } from "./formParts";
import type { Item } from "./outline";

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
export function NodeForm(props: Common & { name: string; like?: Item; onDeclared: (name: string) => void }) {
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
  const [sleeps, setSleeps] = useState(false);
  const [state, setState] = useState("");
  const [error, setError] = useState("");
  const { returns, children: arity } = ROLES[role];
  const declaration = {
    name,
    doc,
    ports,
    returns,
    children: arity,
    windsDown: slow && role === "Action",
    sleeps,
    state: returns === "" ? state : "",
    error: arity === "" ? error : "",
  };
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
      <div className="row columns-of-lines">
        {returns === "" && (
          <Line
            label="State"
            value={state}
            placeholder="none, or a type kept while it runs"
            list="types"
            onChange={setState}
          />
        )}
        {arity === "" && (
          <Line
            label="Error"
            value={error}
            placeholder="none, or the E of its Result"
            list="types"
            onChange={setError}
          />
        )}
      </div>
      {role === "Action" && (
        <Check
          label="Winds down"
          hint="A halt takes time, and nothing starts in its place until then"
          checked={slow}
          onChange={setSlow}
        />
      )}
      <Check
        label="Sleeps"
        hint="Another call does nothing new until the tree is woken"
        checked={sleeps}
        onChange={setSleeps}
      />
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
