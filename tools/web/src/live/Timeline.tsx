import { useEffect, useEffectEvent, useState } from "react";
import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { useShortcuts } from "../ui/shortcuts";
import type { AgentView, ViewState } from "./AgentView";
import type { Picture, Span } from "./protocol";

const SPEEDS = [2, 10, 60, 600];
const PLAY_STEP_MS = 50;

interface Props {
  view: AgentView;
  state: ViewState;
  span: Span;
  picture: Picture;
  started: number | null;
}

export function Timeline({ view, state: { following, cursor, lost }, span, picture, started }: Props) {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(10);
  const last = span.end - 1;
  const moving = span.open ? following : playing;

  const advance = useEffectEvent((frames: number) => {
    if (cursor + frames >= last) setPlaying(false);
    view.go(cursor + frames);
  });
  useEffect(() => {
    if (!playing) return;
    const frames = Math.ceil((speed * PLAY_STEP_MS) / 1000);
    const timer = setInterval(() => advance(frames), (1000 * frames) / speed);
    return () => clearInterval(timer);
  }, [playing, speed]);

  const go = (frame: number, seek?: "back" | "on") => {
    setPlaying(false);
    view.go(frame, seek);
  };
  const toggle = () => {
    if (!span.open) {
      if (!playing && cursor >= last) view.go(span.first);
      setPlaying(!playing);
    } else if (following) view.pause();
    else view.follow();
  };
  useShortcuts({
    " ": toggle,
    arrowleft: () => go(cursor - 1),
    arrowright: () => go(cursor + 1),
    "[": () => go(cursor, "back"),
    "]": () => go(cursor, "on"),
    home: () => go(span.first),
    end: () => go(last),
  });

  const time = started === null ? undefined : new Date(started + picture.seconds * 1000).toLocaleString();
  return (
    <fieldset className="timeline" disabled={lost} aria-label="History">
      <button className={moving ? "" : "primary"} title="Space" onClick={toggle}>
        <Icon name={moving ? "pause" : "play"} />
        {moving ? "Pause" : span.open ? "Go live" : "Play"}
      </button>
      {!span.open && (
        <select aria-label="Speed" value={speed} onChange={({ target }) => setSpeed(Number(target.value))}>
          {SPEEDS.map((speed) => (
            <option key={speed} value={speed}>
              {speed} ticks/s
            </option>
          ))}
        </select>
      )}
      <span>
        <IconButton icon="back" label="Previous change" keys="[" onClick={() => go(cursor, "back")} />
        <IconButton icon="previous" label="Previous tick" keys="←" onClick={() => go(cursor - 1)} />
        <IconButton icon="next" label="Next tick" keys="→" onClick={() => go(cursor + 1)} />
        <IconButton icon="step" label="Next change" keys="]" onClick={() => go(cursor, "on")} />
      </span>
      <div className="scrubber">
        <Strip strip={span.strip} />
        <input
          type="range"
          aria-label="Tick"
          aria-valuetext={`tick ${picture.tick}`}
          min={span.first}
          max={last}
          value={following ? last : cursor}
          onPointerDown={() => view.pause()}
          onPointerUp={({ currentTarget }) => currentTarget.blur()}
          onChange={({ target }) => go(target.valueAsNumber)}
        />
      </div>
      <span className="moment" title={time}>
        <b>
          {picture.status === "halted" ? "halt before" : "tick"} {picture.tick.toLocaleString("en")}
        </b>
        <span className="muted">{picture.seconds.toFixed(2)} s</span>
      </span>
    </fieldset>
  );
}

/** Marks where the running nodes changed, and where the tree failed. */
function Strip({ strip }: { strip: string }) {
  const marks = (letter: string) =>
    Array.from(strip, (found, at) => (found === letter ? `M${at} 0v1` : "")).join("");
  return (
    <svg viewBox={`0 0 ${Math.max(strip.length - 1, 1)} 1`} preserveAspectRatio="none" aria-hidden>
      <path className="changed" d={marks("c")} />
      <path className="failed" d={marks("f")} />
    </svg>
  );
}
