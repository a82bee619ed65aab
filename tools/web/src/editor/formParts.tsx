// What the forms are made of.

import { useState, type ReactNode } from "react";
import type { Edit, Parameter, Refactoring } from "./api";
import type { Outline } from "./outline";
import { Popup } from "./Popup";
import { Prose } from "./Prose";
import type { Session } from "./Session";

export interface Common {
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
export function Form({ session, title, action, describe, onDone, onClose, children }: FormProps) {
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

export function Line(props: {
  label: string;
  value: string;
  placeholder: string;
  required?: boolean;
  list?: string;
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

export function Check(props: {
  label: string;
  hint: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}) {
  return (
    <label className="row check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={({ target }) => props.onChange(target.checked)}
      />
      {props.label} <span className="muted">{props.hint}</span>
    </label>
  );
}

export const NEW_PORT: Parameter = { direction: "in", name: "", type: "", default: "", optional: false };
const USUAL_TYPES = ["bool", "i32", "u32", "f32", "f64", "String", "Duration"];

export function PortRow({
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

export function KnownTypes({ session }: { session: Session }) {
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
