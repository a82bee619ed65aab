import { useEffect, useEffectEvent, useState } from "react";
import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { useShortcuts } from "../ui/shortcuts";
import type { AgentView, ViewState } from "./AgentView";
import type { Picture, Seek, Span } from "./protocol";

const SPEEDS = [2, 10, 60, 600];
const PLAY_STEP_MS = 50;

interface Props {
  view: AgentView;
  state: ViewState;
  span: Span;
  picture: Picture;
  started: number | null;
  speed: number;
  onSpeed: (speed: number) => void;
}

export function Timeline({ view, state, span, picture, started, speed, onSpeed }: Props) {
  const { following, cursor, earlier } = state;
  const [playing, setPlaying] = useState(false);
  const last = span.end - 1;
  const moving = span.open ? following : playing;

  const advance = useEffectEvent((frames: number) => {
    if (cursor + frames >= last) setPlaying(false);
    view.go(cursor + frames);
  });
  if (playing && span.open) setPlaying(false);
  useEffect(() => {
    if (!playing) return;
    const frames = Math.ceil((speed * PLAY_STEP_MS) / 1000);
    const timer = setInterval(() => advance(frames), (1000 * frames) / speed);
    return () => clearInterval(timer);
  }, [playing, speed]);

  const go = (frame: number, seek?: Seek) => {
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
    "{": () => go(cursor, "last-halt"),
    "}": () => go(cursor, "next-halt"),
    home: () => go(span.first),
    end: () => go(last),
  });

  const time = started === null ? undefined : new Date(started + picture.seconds * 1000).toLocaleString();
  return (
    <fieldset className="timeline" disabled={view.recorded && state.link === "lost"} aria-label="History">
      <button className={moving ? "" : "primary"} title="Space" onClick={toggle}>
        <Icon name={moving ? "pause" : "play"} />
        {moving ? "Pause" : span.open ? "Go live" : "Play"}
      </button>
      {!span.open && (
        <select aria-label="Speed" value={speed} onChange={({ target }) => onSpeed(Number(target.value))}>
          {SPEEDS.map((speed) => (
            <option key={speed} value={speed}>
              {speed} ticks/s
            </option>
          ))}
        </select>
      )}
      {earlier === "kept" && (
        <button
          className="earlier-run"
          title="The last ticks before the restart"
          onClick={() => view.showEarlier()}
        >
          Earlier run
        </button>
      )}
      <span>
        <IconButton icon="lastHalt" label="Previous halt" keys="{" onClick={() => go(cursor, "last-halt")} />
        <IconButton icon="back" label="Previous change" keys="[" onClick={() => go(cursor, "back")} />
        <IconButton icon="previous" label="Previous tick" keys="←" onClick={() => go(cursor - 1)} />
        <IconButton icon="next" label="Next tick" keys="→" onClick={() => go(cursor + 1)} />
        <IconButton icon="step" label="Next change" keys="]" onClick={() => go(cursor, "on")} />
        <IconButton icon="nextHalt" label="Next halt" keys="}" onClick={() => go(cursor, "next-halt")} />
      </span>
      <div className="scrubber">
        <Strip {...span} />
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
        {picture.missed > 0 && (
          <span className="missed">{picture.missed.toLocaleString("en")} missing before it</span>
        )}
      </span>
    </fieldset>
  );
}

/** Marks where the running nodes changed, where the tree failed, where a node was halted, and where ticks are missing. */
function Strip({ strip, halts, gaps }: Span) {
  const marks = (letter: string) =>
    Array.from(strip, (found, at) => (found === letter ? `M${at} 0.45V1` : "")).join("");
  return (
    <svg viewBox={`0 0 ${Math.max(strip.length - 1, 1)} 1`} preserveAspectRatio="none" aria-hidden>
      <path className="changed" d={marks("c")} />
      <path className="failed" d={marks("f")} />
      <path className="halts" d={halts.map((at) => `M${at} 0.1h0`).join("")} />
      <path className="gaps" d={gaps.map((at) => `M${at - 0.5} -0.3V1.3`).join("")} />
    </svg>
  );
}
