import { useRef, type KeyboardEvent } from "react";
import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { useShortcuts } from "../ui/shortcuts";
import { AGENTS_A_PAGE, type Agent, type Roster } from "./protocol";
import { ask } from "./server";
import type { Query } from "./useRoster";

interface Props {
  roster: Roster;
  query: Query;
  onQuery: (query: Query) => void;
  picked?: number;
  /** `run` is the `started` of the roster that lists it. */
  onPick: (agent: Agent, run: number | null) => void;
}

export function AgentList({
  roster: { agents, found, total, started },
  query,
  onQuery,
  picked,
  onPick,
}: Props) {
  const field = useRef<HTMLInputElement>(null);
  const move = (by: number) => {
    const next = agents[Math.max(agents.findIndex(({ id }) => id === picked) + by, 0)];
    if (next) onPick(next, started);
  };
  useShortcuts({ "/": () => field.current?.select(), arrowup: () => move(-1), arrowdown: () => move(1) });
  // The rows may still be those of an earlier search.
  const pickBest = async () => {
    const fresh = await ask<Roster>("agents", { ...query }).catch(() => undefined);
    if (fresh?.agents[0]) onPick(fresh.agents[0], fresh.started);
  };
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key === "Enter") void pickBest();
    if (key === "Enter" || key === "Escape") field.current?.blur();
  };
  const turn = (pages: number) => onQuery({ ...query, skip: query.skip + pages * AGENTS_A_PAGE });
  const count = (number: number) => number.toLocaleString("en");
  return (
    <nav className="agents" aria-label="Agents">
      <label className="search">
        <Icon name="search" />
        <input
          ref={field}
          type="search"
          aria-label="Find an agent"
          placeholder={`Find among ${count(total)}`}
          maxLength={200}
          value={query.search}
          onChange={({ target }) => onQuery({ search: target.value, skip: 0 })}
          onKeyDown={onKeyDown}
        />
      </label>
      <div className="agent-rows">
        {agents.map((agent) => (
          <button
            key={agent.id}
            className="quiet agent"
            aria-pressed={agent.id === picked}
            title={`${agent.name}: ${agent.status}`}
            onClick={({ detail, currentTarget }) => {
              // After a click of the mouse, Space should pause and not press this again.
              if (detail > 0) currentTarget.blur();
              onPick(agent, started);
            }}
          >
            <span className={`dot ${agent.status}`} />
            <span className="agent-name">{agent.name}</span>
            <span className="agent-tree">{agent.tree}</span>
          </button>
        ))}
        {found === 0 && total > 0 && <p className="muted">No agent or tree has that name.</p>}
      </div>
      {(found > AGENTS_A_PAGE || query.skip > 0) && (
        <footer>
          <IconButton
            icon="previous"
            label="Earlier agents"
            disabled={query.skip === 0}
            onClick={() => turn(-1)}
          />
          <span className="muted">
            {count(Math.min(query.skip + 1, found))}–{count(Math.min(query.skip + AGENTS_A_PAGE, found))} of{" "}
            {count(found)}
          </span>
          <IconButton
            icon="next"
            label="Later agents"
            disabled={query.skip + AGENTS_A_PAGE >= found}
            onClick={() => turn(1)}
          />
        </footer>
      )}
    </nav>
  );
}
