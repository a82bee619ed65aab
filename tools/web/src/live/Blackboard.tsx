import { useState } from "react";
import { Coded, type PanelProps } from "./links";
import { isActive } from "./marks";
import type { Vitals } from "./protocol";
import { nameOf, pathTo, placeOf, type Tree, type TreeNode } from "./tree";

/** With more variables than this there is a field to find one, and no more than `MOST_SHOWN` are listed. */
const FEW = 12;
const MOST_SHOWN = 200;

interface Props extends PanelProps {
  settings: Vitals["settings"];
  /** Given if variables may be set. It fails with the program's reason. */
  onSet?: (call: number | null, name: string, text: string) => Promise<void>;
}

/** The tree's own variables, then those of each call of a subtree: the active ones, and the rest by how lately they ran. */
export function Blackboard({ tree, picture, settings, onShow, onSet }: Props) {
  const [search, setSearch] = useState("");
  const marks = new Map(picture.marks.map((mark) => [mark.node, mark]));
  const changes = new Map(picture.changes);
  const age = (call: number | null) => {
    const mark = marks.get(call ?? 0);
    return call === null ? -2 : !mark ? picture.frame + 1 : isActive(mark) ? -1 : picture.frame - mark.frame;
  };
  const found = tree.variables
    .map((variable, index) => ({ ...variable, index, age: age(variable.call) }))
    .filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()))
    .sort((a, b) => a.age - b.age || (a.call ?? 0) - (b.call ?? 0));
  return (
    <section aria-label="Blackboard">
      <h3>Blackboard</h3>
      {tree.variables.length === 0 && <p className="muted">There are no variables.</p>}
      {tree.variables.length > FEW && (
        <input
          type="search"
          placeholder="Find a variable"
          aria-label="Find a variable"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      <div className="variables">
        {found.slice(0, MOST_SHOWN).map(({ call, name, type, index, age }, place) => {
          const owner = call === null || call === found[place - 1]?.call ? undefined : tree.nodes[call];
          return (
            <div key={`${call} ${name} ${index}`} className={age > 0 ? "stale" : ""}>
              {owner && <Call node={owner} active={age < 0} onShow={onShow} />}
              <Variable
                {...{ name, type }}
                value={picture.values[index] ?? null}
                before={changes.get(index)}
                next={settings.find((setting) => setting.call === call && setting.name === name)?.text}
                onSet={onSet && type !== null ? (text) => onSet(call, name, text) : undefined}
              />
            </div>
          );
        })}
      </div>
      {found.length > MOST_SHOWN && <p className="muted">and {found.length - MOST_SHOWN} more</p>}
    </section>
  );
}

function Call({ node, active, onShow }: { node: TreeNode; active: boolean; onShow: Props["onShow"] }) {
  const caller = pathTo(node.parent).findLast(({ kind, label }) => kind === "subtree" || label !== "");
  return (
    <div className="call" data-active={active}>
      {active && <span className="dot running" role="img" aria-label="active" />}
      <button className="text" title={node.position} onClick={() => onShow(node)}>
        {nameOf(node)}
      </button>
      <span className="muted crumb" title={node.position}>
        {caller && `in ${nameOf(caller)}, `}
        {placeOf(node)}
      </span>
    </div>
  );
}

interface VariableProps extends Pick<Tree["variables"][number], "name" | "type"> {
  value: string | null;
  /** Given if it has changed in this frame. */
  before?: string;
  /** What it will be set to. */
  next?: string;
  onSet?: (text: string) => Promise<void>;
}

function Variable({ name, type, value, before, next, onSet }: VariableProps) {
  const [draft, setDraft] = useState<{ text: string; refusal?: string }>();
  const submit = (text: string) =>
    onSet?.(text).then(
      () => setDraft(undefined),
      (error: unknown) => setDraft({ text, refusal: error instanceof Error ? error.message : String(error) }),
    );
  const style = value === null ? "unset" : "value";
  return (
    <>
      <div
        className={`variable mono ${before === undefined ? "" : "changed"}`}
        data-variable={name}
        title={before === undefined ? undefined : `Changed in this tick, from ${before}`}
      >
        <span>{name}</span>
        {!onSet ? (
          <span className={style}>{value ?? "unset"}</span>
        ) : draft ? (
          <input
            autoFocus
            aria-label={`New value of ${name}`}
            aria-invalid={draft.refusal !== undefined}
            placeholder={type ?? ""}
            maxLength={1000}
            value={draft.text}
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => setDraft({ text: target.value })}
            onKeyDown={({ key }) => {
              if (key === "Enter") void submit(draft.text);
              if (key === "Escape") setDraft(undefined);
            }}
          />
        ) : (
          <button
            className={`settable ${style}`}
            title={`Set this ${type}`}
            // A value that was cut short would lose its end.
            onClick={() => setDraft({ text: value?.endsWith("…") ? "" : (value ?? "") })}
          >
            {value ?? "unset"}
          </button>
        )}
      </div>
      {onSet && draft && (
        <p className={draft.refusal ? "refusal" : "muted"} role={draft.refusal ? "alert" : undefined}>
          <Coded text={draft.refusal ?? "Enter sets it, and Escape leaves it."} />
        </p>
      )}
      {next !== undefined && (
        <p className="muted">
          becomes <code>{next}</code> before the next tick
        </p>
      )}
    </>
  );
}
