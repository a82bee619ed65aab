// The forms that declare a constant, a query or a Rust type.

import { useState, type ReactNode } from "react";
import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import type { Declaration, Member } from "./api";
import { Check, Form, KnownTypes, Line, type Common } from "./formParts";

type Details<Whole = Declaration> = Whole extends unknown ? Omit<Whole, "name" | "doc"> : never;

interface Props extends Common {
  title: string;
  example: string;
  details: Details;
  children: ReactNode;
}

function ItemForm({ example, details, children, ...props }: Props) {
  const [name, setName] = useState("");
  const [doc, setDoc] = useState("");
  return (
    <Form
      {...props}
      action="Declare"
      describe={() => ({ do: "declare", declaration: { name, doc, ...details } })}
      onDone={() => props.session.notify(`\`${name.trim()}\` is declared`, "success")}
    >
      <Line label="Name" value={name} placeholder={example} required onChange={setName} />
      {children}
      <Line label="Description" value={doc} placeholder="What it is" onChange={setDoc} />
      <KnownTypes session={props.session} />
    </Form>
  );
}

export function ConstantForm(props: Common) {
  const [type, setType] = useState("");
  const [value, setValue] = useState("");
  return (
    <ItemForm
      {...props}
      title="Declare a constant"
      example="SIGHT"
      details={{ kind: "constant", type, value }}
    >
      <div className="row columns-of-lines">
        <Line label="Type" value={type} placeholder="f32" list="types" required onChange={setType} />
        <Line label="Value" value={value} placeholder="left empty, it is Rust’s" onChange={setValue} />
      </div>
    </ItemForm>
  );
}

export function QueryForm(props: Common) {
  const [parameters, setParameters] = useState("");
  const [returns, setReturns] = useState("");
  const [sleeps, setSleeps] = useState(false);
  return (
    <ItemForm
      {...props}
      title="Declare a query"
      example="nearest"
      details={{ kind: "query", parameters, returns, sleeps }}
    >
      <div className="row columns-of-lines">
        <Line label="Parameters" value={parameters} placeholder="range: f32" onChange={setParameters} />
        <Line
          label="Result"
          value={returns}
          placeholder="Option<Id>"
          list="types"
          required
          onChange={setReturns}
        />
      </div>
      <Check
        label="Sleeps"
        hint="Its answer stays the same until the tree is woken"
        checked={sleeps}
        onChange={setSleeps}
      />
      <p className="muted">
        Any expression can ask it, as in <code>self.nearest(12.0)</code>.
      </p>
    </ItemForm>
  );
}

export function TypeForm({ isEnum, ...props }: Common & { isEnum: boolean }) {
  const blank: Member = { kind: isEnum ? "variant" : "field", name: "", data: "", type: "" };
  const [traits, setTraits] = useState("");
  const [members, setMembers] = useState<Member[]>([]);
  const [isOpen, setOpen] = useState(false);
  return (
    <ItemForm
      {...props}
      title={`Declare what trees may use of a Rust ${isEnum ? "enum" : "struct"}`}
      example={isEnum ? "Job" : "Vec3"}
      details={{ kind: "type", isEnum, traits, members, isOpen }}
    >
      <Line
        label="Traits"
        value={traits}
        placeholder={isEnum ? "PartialEq" : "PartialEq + Add + Mul<f32>"}
        onChange={setTraits}
      />
      {members.map((member, index) => (
        <MemberRow
          key={index}
          member={member}
          kinds={[blank.kind, "fn", "const"]}
          onChange={(changed) => setMembers(members.with(index, changed))}
        >
          <IconButton
            icon="close"
            label="Remove the member"
            onClick={() => setMembers(members.toSpliced(index, 1))}
          />
        </MemberRow>
      ))}
      <div className="row">
        <button type="button" onClick={() => setMembers([...members, blank])}>
          <Icon name="plus" /> Add a member
        </button>
      </div>
      {isEnum && (
        <Check
          label="Has other variants"
          hint="A match then needs an arm _"
          checked={isOpen}
          onChange={setOpen}
        />
      )}
    </ItemForm>
  );
}

const DATA: Partial<Record<Member["kind"], string>> = {
  variant: "nothing, or Id, or at: Vec3",
  fn: "self, to: Vec3",
};

function MemberRow({
  member,
  kinds,
  onChange,
  children,
}: {
  member: Member;
  kinds: Member["kind"][];
  onChange: (member: Member) => void;
  children: ReactNode;
}) {
  const text = (key: "name" | "data" | "type") => ({
    className: "mono",
    placeholder: key,
    "aria-label": `Member ${key}`,
    spellCheck: false,
    value: member[key],
    onChange: ({ target }: { target: HTMLInputElement }) => onChange({ ...member, [key]: target.value }),
  });
  return (
    <div className="row port-row">
      <select
        aria-label="Member kind"
        value={member.kind}
        onChange={({ target }) => onChange({ ...member, kind: target.value as Member["kind"] })}
      >
        {kinds.map((kind) => (
          <option key={kind}>{kind}</option>
        ))}
      </select>
      <input {...text("name")} required />
      {DATA[member.kind] && <input {...text("data")} placeholder={DATA[member.kind]} />}
      {member.kind !== "variant" && <input {...text("type")} list="types" required />}
      {children}
    </div>
  );
}

const CLAIMS = [
  ["at_most 1 active(A | B)", "Never more of these at once"],
  ["never running(A) && failure(B)", "False after every tick"],
  ["start(A) needs success(B) since end(C)", "B comes first"],
  ["success(A) needs success(B) before end(main)", "B comes after"],
  ["at_most 3 start(A) since start(main)", "No more often"],
  ["ends(A)", "Each run of A ends"],
];

/** A rule is about the tree that is shown. */
export function RuleForm({ isAssumed, ...props }: Common & { isAssumed: boolean }) {
  const { outline, tree } = props.session.state;
  const [name, setName] = useState("");
  const [claim, setClaim] = useState("");
  const root = outline.canvas(tree)?.name ?? "main";
  const details: Details = isAssumed
    ? { kind: "assumption", claim }
    : { kind: "rule", tree: root === "main" ? "" : root, claim };
  return (
    <Form
      {...props}
      title={isAssumed ? "Assume of every run" : `Declare a rule of ${root}`}
      action="Declare"
      describe={() => ({ do: "declare", declaration: { name, doc: "", ...details } })}
    >
      {!isAssumed && <Line label="Name" value={name} placeholder="one_command" required onChange={setName} />}
      <Line
        label="Claim"
        value={claim}
        placeholder={isAssumed ? "never stuck(Drive)" : "at_most 1 active(Drive | Dock)"}
        required
        onChange={setClaim}
      />
      <dl className="gestures">
        {CLAIMS.flatMap(([form, meaning]) => [
          <dt key={form}>
            <code>{form}</code>
          </dt>,
          <dd key={meaning}>{meaning}</dd>,
        ])}
      </dl>
    </Form>
  );
}
