// What the page says of the program as a whole.

import type { ReactNode } from "react";
import { Icon } from "../ui/Icon";
import type { AgentView, ViewState } from "./AgentView";
import type { Roster } from "./protocol";

/** For how many seconds an agent may go without a tick before that is pointed out. */
const QUIET_SECONDS = 3;

const ENDINGS: Partial<Record<NonNullable<Roster["ending"]>, string>> = {
  CutOff:
    "This recording has no end: its program crashed or still runs. It is shown up to its last whole tick.",
  Full: "This recording reached its size limit, and later ticks were not recorded.",
  Rotated: "This recording reached its size limit, and goes on in a newer file.",
};

interface Props {
  roster?: Roster;
  lost: boolean;
  state?: ViewState;
}

function health({ roster, lost, state }: Props): [style: string, words: string] {
  if (lost || state?.link === "lost") return ["failure", "Not connected"];
  if (roster?.ending) return ["replay", "Replay"];
  if (!state?.news?.open) return ["success", "Connected"];
  const { secondsInTick, paused, asleep } = state.news.vitals;
  if (secondsInTick >= QUIET_SECONDS) return ["failure", `Stuck in a tick for ${secondsInTick} s`];
  if (paused) return ["paused", "Agent paused"];
  if (asleep) return ["sleeping", "Agent asleep"];
  if (state.quietSeconds >= QUIET_SECONDS) return ["warning", `No tick for ${state.quietSeconds} s`];
  return ["success", "Connected"];
}

export function Health(props: Props) {
  const [style, words] = health(props);
  return (
    <span className={`health ${style}`}>
      <span className="dot" />
      {words}
    </span>
  );
}

function Banner({ warns = false, children }: { warns?: boolean; children: ReactNode }) {
  return (
    <div className={`banner ${warns ? "warning" : ""}`} role="status">
      <Icon name={warns ? "warning" : "info"} />
      {children}
    </div>
  );
}

export function Banners({ roster, lost, state, view }: Props & { view?: AgentView }) {
  const ending = roster?.ending && ENDINGS[roster.ending];
  if (lost || state?.link === "lost") {
    return (
      <Banner warns>
        The program does not answer.{" "}
        {!roster?.ending && state?.span && "Its last ticks can be stepped through. "}
        The view goes on when it is back.
      </Banner>
    );
  }
  return (
    <>
      {ending && <Banner warns>{ending}</Banner>}
      {roster?.refusals.map((message) => (
        <Banner warns key={message}>
          <details>
            <summary>An edit was refused, and the old tree runs on: {message.split("\n", 1)}</summary>
            <pre className="mono">{message}</pre>
          </details>
        </Banner>
      ))}
      {state?.link === "missing" && <Banner>There is no agent of this name now.</Banner>}
      {!roster?.ending && state?.news?.open === false && (
        <Banner>This agent is no longer in the program.</Banner>
      )}
      {state?.news?.isFull && <Banner warns>The history is full. Ticks are lost until you go live.</Banner>}
      {state?.earlier === "shown" && (
        <Banner>
          These are the last ticks of the earlier run. The program is running again.
          <button onClick={() => view?.follow()}>Go live</button>
        </Banner>
      )}
    </>
  );
}
