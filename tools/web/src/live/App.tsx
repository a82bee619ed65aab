import { useEffect, useState } from "react";
import { Brand, ThemeButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { AgentList, type Query } from "./AgentList";
import { AgentPane } from "./AgentPane";
import type { Agent, Roster } from "./protocol";
import { useRoster } from "./useRoster";

const ENDINGS: Partial<Record<NonNullable<Roster["ending"]>, string>> = {
  CutOff:
    "This recording has no end: its program crashed or still runs. It is shown up to its last whole tick.",
  Full: "This recording reached its size limit, and later ticks were not recorded.",
  Rotated: "This recording reached its size limit, and goes on in a newer file.",
};

export function App() {
  const [query, setQuery] = useState<Query>({ search: "", skip: 0 });
  const { roster, lost } = useRoster(query.search, query.skip);
  const [picked, setPicked] = useState<Agent>();
  // After a restart of the program its id may be another agent's.
  const listed = picked ? roster?.agents.find(({ id }) => id === picked.id) : roster?.agents[0];
  if (listed && listed.name !== picked?.name) setPicked(listed);

  const recorded = Boolean(roster?.ending);
  const title = [picked?.name, roster?.title, "Bracetree"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);
  const ending = roster?.ending && ENDINGS[roster.ending];
  return (
    <>
      <header className="topbar">
        <Brand />
        <span className="divider" />
        <span className="muted crumb">{roster?.title}</span>
        {picked && <span className="muted">/</span>}
        <h1 className="crumb">{picked?.name}</h1>
        <span className="spacer" />
        <span className={`source ${lost ? "failure" : recorded ? "halted" : "success"}`}>
          <span className="dot" />
          {lost ? "Not connected" : recorded ? "Replay" : "Connected"}
        </span>
        <ThemeButton />
      </header>
      {(lost || ending) && (
        <div className="banner warning" role="status">
          <Icon name="warning" />
          {lost ? "The program does not answer. The view goes on when it is back." : ending}
        </div>
      )}
      {roster && (
        <div className="columns">
          <AgentList {...{ roster, query, picked }} onQuery={setQuery} onPick={setPicked} />
          {picked ? (
            <AgentPane agent={picked} roster={roster} serverLost={lost} />
          ) : (
            <main>
              <p className="notice">
                The program has no agents yet. It adds one with <code>live.agent(name)</code>.
              </p>
            </main>
          )}
        </div>
      )}
    </>
  );
}
