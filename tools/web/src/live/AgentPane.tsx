import { useMemo, useState, useSyncExternalStore } from "react";
import { Icon } from "../ui/Icon";
import { AgentView } from "./AgentView";
import type { Agent, Roster } from "./protocol";
import { Stage } from "./Stage";
import { Timeline } from "./Timeline";

interface Props {
  agent: Agent;
  roster: Roster;
  serverLost: boolean;
}

/** Watches an agent, and shows it. */
export function AgentPane({ agent, roster, serverLost }: Props) {
  const recorded = roster.ending !== null;
  const view = useMemo(() => new AgentView(agent.id, recorded), [agent.id, recorded]);
  const state = useSyncExternalStore(view.subscribe, view.snapshot);
  const { shown, span, lost } = state;
  // The canvas stays beneath the notice until the next picture, so that agents of one tree share a viewport.
  const [latest, setLatest] = useState(shown);
  if (shown && shown !== latest) setLatest(shown);

  const gone = !recorded && !serverLost && (lost || span?.open === false);
  return (
    <main>
      {gone && (
        <div className="banner" role="status">
          <Icon name="info" />
          This agent is no longer in the program.
        </div>
      )}
      <div className="stage">
        {latest && <Stage key={latest.tree.shape} {...latest} onGo={(frame) => view.go(frame)} />}
        {!shown && (
          <p className="notice">
            {gone ? "It was not seen to tick." : recorded ? "Reading…" : "Waiting for its next tick…"}
          </p>
        )}
      </div>
      {shown && span ? (
        <Timeline
          key={agent.id}
          {...{ view, state, span }}
          picture={shown.picture}
          started={roster.started}
        />
      ) : (
        <div className="timeline" />
      )}
    </main>
  );
}
