import { useState, type KeyboardEvent, type ReactNode, type Ref } from "react";
import { Icon } from "../ui/Icon";
import type { Template } from "./api";
import { prettyArrow } from "./outline";
import { Prose } from "./Prose";

const GROUPS: [string, (template: Template) => boolean][] = [
  ["Your nodes", ({ own, kind }) => own && kind !== "subtree"],
  ["Subtrees", ({ kind }) => kind === "subtree"],
  ["Branches", ({ own, kind, name }) => !own && kind === "branch" && name === name.toLowerCase()],
  [
    "Control",
    ({ own, kind, name }) =>
      !own && (kind === "control" || (kind === "branch" && name !== name.toLowerCase())),
  ],
  ["Decorators", ({ own, kind }) => !own && kind === "decorator"],
  ["Leaves", ({ own, kind }) => !own && ["action", "condition", "data"].includes(kind)],
];
const MOST_IN_GROUP = 200;

/** The templates that match, the closest first. */
function search(templates: Template[], query: string): Template[] {
  const tests = [
    (names: string[]) => names.includes(query),
    (names: string[]) => names.some((name) => name.startsWith(query)),
    (names: string[]) => names.some((name) => name.includes(query)),
    (_: string[], doc: string) => doc.includes(query),
  ];
  const rank = ({ name, aliases, doc }: Template) => {
    const names = [name, ...aliases].map((name) => name.toLowerCase());
    return tests.findIndex((test) => test(names, doc.toLowerCase()));
  };
  return templates.filter((template) => rank(template) >= 0).sort((a, b) => rank(a) - rank(b));
}

interface Props {
  templates: Template[];
  onPick: (template: Template) => void;
  onDeclare: (name: string) => void;
  onCarry?: (template: Template | undefined) => void;
  searchRef?: Ref<HTMLInputElement>;
  children?: ReactNode;
}

/** A searchable list of nodes, with the docs of the one pointed at. */
export function Palette({ templates, onPick, onDeclare, onCarry, searchRef, children }: Props) {
  const [query, setQuery] = useState("");
  const [pointed, setPointed] = useState<string>();
  const words = query.trim().toLowerCase();
  const groups = words
    ? [["Matches", search(templates, words)] as const]
    : GROUPS.map(([title, belongs]) => [title, templates.filter(belongs)] as const);
  const listed = groups.flatMap(([, members]) => members.slice(0, MOST_IN_GROUP));
  const current = listed.find(({ text }) => text === pointed) ?? (words ? listed[0] : undefined);

  const pick = (template: Template | undefined) => {
    if (template) onPick(template);
    else if (words) onDeclare(query.trim());
    setQuery("");
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      const index = current ? listed.indexOf(current) + step : 0;
      setPointed(listed[index]?.text ?? pointed);
      const rows = event.currentTarget.closest(".palette")?.querySelectorAll(".template");
      rows?.[index]?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") {
      pick(current);
      event.currentTarget.blur();
    } else {
      if (event.key === "Escape") event.currentTarget.blur();
      return;
    }
    event.preventDefault();
  };

  return (
    <div className="palette">
      <label className="search">
        <Icon name="search" />
        <input
          ref={searchRef}
          placeholder="Search nodes"
          aria-label="Search nodes"
          spellCheck={false}
          value={query}
          onChange={(event) => {
            setQuery(event.target.value);
            setPointed(undefined);
          }}
          onKeyDown={onKeyDown}
        />
      </label>
      <div className="templates">
        {groups.map(
          ([title, members]) =>
            members.length > 0 && (
              <section key={title}>
                <h3>{title}</h3>
                {members.slice(0, MOST_IN_GROUP).map((template) => (
                  <div
                    key={template.text}
                    role="button"
                    className={`template kind-${template.kind} ${template === current ? "current" : ""}`}
                    draggable={onCarry !== undefined}
                    onMouseMove={() => setPointed(template.text)}
                    onClick={() => pick(template)}
                    onDragStart={(event) => {
                      event.dataTransfer.setData("text/plain", template.text);
                      onCarry?.(template);
                    }}
                    onDragEnd={() => onCarry?.(undefined)}
                  >
                    <Icon name={template.kind} />
                    <span>{template.name}</span>
                  </div>
                ))}
                {members.length > MOST_IN_GROUP && (
                  <p className="muted">Search to find {members.length - MOST_IN_GROUP} more.</p>
                )}
              </section>
            ),
        )}
        {listed.length === 0 && (
          <button className="quiet" onClick={() => pick(undefined)}>
            <Icon name="plus" /> Declare “{query.trim()}”
          </button>
        )}
      </div>
      <div className="template-doc">
        {current ? <TemplateDoc template={current} /> : <p className="muted">{children}</p>}
      </div>
    </div>
  );
}

function TemplateDoc({
  template: { name, aliases, doc, ports, kind, windsDown, error },
}: {
  template: Template;
}) {
  return (
    <>
      <strong>{name}</strong>{" "}
      <span className="muted">
        {aliases.length === 1 ? `or ${aliases.join()}` : kind}
        {windsDown && ", winds down"}
        {error !== null && `, may give a ${error}`}
      </span>
      <p>
        <Prose text={doc} />
      </p>
      {ports.map((port) => (
        <div key={port.name} className="mono muted">
          {port.name} {prettyArrow(port.arrow)} {port.type}
        </div>
      ))}
    </>
  );
}
