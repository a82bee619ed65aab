import { useEffect, useEffectEvent, useMemo, useState, useSyncExternalStore } from "react";
import { Brand, ThemeButton } from "../ui/controls";
import { readAddress, writeAddress, type Target } from "./address";
import { AgentList } from "./AgentList";
import { AgentPane } from "./AgentPane";
import { AgentView } from "./AgentView";
import { Banners, Health } from "./Banners";
import { pointOf, type Point } from "./Connection";
import { Controls } from "./Controls";
import type { Agent } from "./protocol";
import { useRoster, type Query } from "./useRoster";

/** How often the URL and a recording's list catch up with the timeline. Browsers limit changes of the URL. */
const CATCH_UP_MS = 350;

const nothing = () => undefined;
const never = () => nothing;

export function App() {
  const [query, setQuery] = useState<Query>({ search: "", skip: 0 });
  const [at, setAt] = useState<Point>();
  const { roster, lost } = useRoster(query, at);
  const [target, setTarget] = useState(readAddress);
  const [dock, setDock] = useState<HTMLElement | null>(null);
  const recorded = roster && roster.ending !== null;

  const view = useMemo(
    () => (target && recorded !== undefined ? new AgentView(target, recorded) : undefined),
    [target, recorded],
  );
  const state = useSyncExternalStore(view?.subscribe ?? never, view?.snapshot ?? nothing);
  const paused = state?.following ? undefined : state?.shown?.picture;
  const point = paused && (state?.origin ?? pointOf(paused));

  const targetOf = ({ id, name }: Agent, run = roster?.started): Target => {
    return { name, agent: id, run, point: recorded ? (point ?? target?.point) : undefined };
  };
  if (!target && roster?.agents[0]) setTarget(targetOf(roster.agents[0]));

  const catchUp = useEffectEvent(() => {
    if (!target || !state?.opened) return;
    writeAddress(target.name, state.opened.namesakes, state.shown ? paused?.tick : target.point?.tick);
    if (recorded && point && (point.tick !== at?.tick || point.micros !== at.micros)) setAt(point);
  });
  useEffect(() => {
    const timer = setInterval(() => catchUp(), CATCH_UP_MS);
    const onAddress = () => setTarget((before) => readAddress() ?? before);
    addEventListener("hashchange", onAddress);
    return () => {
      clearInterval(timer);
      removeEventListener("hashchange", onAddress);
    };
  }, []);

  const title = [target?.name, roster?.title, "Bracetree"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);
  const known = state?.opened ?? target;
  const picked = known?.run === roster?.started ? known?.agent : undefined;
  const mayControl = roster?.mayControl === true && state?.link === "open" && state.news?.open === true;
  return (
    <>
      <header className="topbar">
        <Brand />
        <span className="divider" />
        <span className="muted crumb program">{roster?.title}</span>
        {target && <span className="muted program">/</span>}
        <h1 className="crumb">{target?.name}</h1>
        <span className="spacer" />
        {view && mayControl && <Controls view={view} state={state} />}
        <Health {...{ roster, lost, state }} />
        <ThemeButton />
      </header>
      <Banners {...{ roster, lost, state, view }} />
      {roster && (
        <div className="columns">
          <div className="side">
            <AgentList
              {...{ roster, query, picked }}
              onQuery={setQuery}
              onPick={(agent, run) => {
                if (agent.id !== picked || run !== roster.started) setTarget(targetOf(agent, run));
              }}
            />
            <div className="dock" ref={setDock} />
          </div>
          {view && state ? (
            <AgentPane {...{ view, state, dock, mayControl }} started={state.opened?.run ?? null} />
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
