import { useState } from "react";
import type { AgentView, ViewState } from "./AgentView";
import { Stage } from "./Stage";
import { Timeline } from "./Timeline";

interface Props {
  view: AgentView;
  state: ViewState;
  started: number | null;
  /** Where the outline goes. */
  dock: HTMLElement | null;
  mayControl: boolean;
}

export function AgentPane({ view, state, started, dock, mayControl }: Props) {
  const { shown, span, link, news } = state;
  const [speed, setSpeed] = useState(10);
  // The canvas stays beneath the notice until the next picture, so that agents of one tree share a viewport.
  const [latest, setLatest] = useState(shown);
  if (shown && shown !== latest) setLatest(shown);

  const gone = link === "missing" || (!view.recorded && news?.open === false);
  return (
    <main>
      <div className="stage">
        {latest && <Stage {...latest} {...{ view, state, mayControl }} dock={shown ? dock : null} />}
        {!shown && (
          <p className="notice">
            {gone ? "It was not seen to tick." : view.recorded ? "Reading…" : "Waiting for its next tick…"}
          </p>
        )}
      </div>
      {shown && span ? (
        <Timeline {...{ view, state, span, started, speed }} picture={shown.picture} onSpeed={setSpeed} />
      ) : (
        <div className="timeline" />
      )}
    </main>
  );
}
