import { Fragment, useMemo } from "react";
import type { Status } from "../graph/graph";
import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { useShortcuts } from "../ui/shortcuts";
import type { Switches } from "./api";
import { Field } from "./Field";
import { Prose } from "./Prose";
import type { Simulator } from "./Simulator";
import { useStore } from "./store";

const RESULTS = [
  { letter: "S", status: "success", verb: "succeeds" },
  { letter: "R", status: "running", verb: "runs" },
  { letter: "F", status: "failure", verb: "fails" },
] as const;
const STOP_OUTCOMES = { success: "stopped", running: "stopping", failure: "stop failed" };
const MOST_ROWS = 300;

/** What the canvas shows of the run. */
export function useMarks(simulator: Simulator) {
  const { shown, tree } = useStore(simulator);
  return useMemo(() => {
    const [statuses, earlier] = [new Map<string, Status>(), new Set<string>()];
    for (const [id, { status, tick }] of Object.entries(shown?.report.marks ?? {})) {
      const item = shown?.outline.items[Number(id)];
      // A tree's own card shows what its root does.
      for (const key of [item?.key, item?.parent?.item.kind === "root" ? item.parent.item.key : undefined]) {
        if (key === undefined) continue;
        statuses.set(key, status);
        if (tick !== shown?.report.tick) earlier.add(key);
      }
    }
    return tree === undefined ? {} : { statuses, earlier };
  }, [shown, tree]);
}

export function Simulation({ simulator }: { simulator: Simulator }) {
  const { shown, ticks, playing, dt, broken, refusal } = useStore(simulator);
  const report = shown?.report;
  const outcome = RESULTS.find(({ letter }) => letter === report?.last?.status)?.status;
  useShortcuts({
    ".": () => void simulator.step(),
    ",": () => simulator.back(),
    " ": () => simulator.play(!playing),
  });
  const causes = Object.entries(report?.marks ?? {}).flatMap(([id, { cause, tick }]) =>
    cause !== null && tick === report?.tick
      ? [`\`${shown?.outline.items[Number(id)]?.title ?? ""}\` failed: ${cause}`]
      : [],
  );

  return (
    <section className="simulation" aria-label="Simulation">
      <div className="row transport">
        <IconButton icon="reset" label="Restart" onClick={() => simulator.restart()} />
        <IconButton
          icon="back"
          label="Step back"
          keys=","
          disabled={(broken?.index ?? ticks.length) === 0}
          onClick={() => simulator.back()}
        />
        <IconButton
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          keys="Space"
          disabled={!report}
          onClick={() => simulator.play(!playing)}
        />
        <button
          className="primary"
          title="Step (.)"
          disabled={!report || (broken && broken.index + 1 === broken.finding.run.length)}
          onClick={() => void simulator.step()}
        >
          <Icon name="step" /> Step
        </button>
        {broken ? (
          <button onClick={() => simulator.open()}>Run it myself</button>
        ) : (
          <button
            title="Halt the tree, as its host would"
            disabled={!report}
            onClick={() => void simulator.step(true)}
          >
            <Icon name="halted" /> Stop
          </button>
        )}
        <output className="row">
          {report?.last && (
            <>
              Tick {report.tick} <span className="muted">at {report.time}</span>
              <span className={`outcome ${outcome ?? ""}`}>
                {outcome && report.last.stop ? STOP_OUTCOMES[outcome] : outcome}
              </span>
            </>
          )}
        </output>
        <p className="refusal spacer">{refusal && <Prose text={refusal} />}</p>
        {!broken && (
          <label className="row muted">
            <input
              type="number"
              min={0}
              max={1e9}
              step="any"
              defaultValue={dt}
              onChange={({ target }) =>
                target.value && target.validity.valid && simulator.setDt(Math.round(target.valueAsNumber))
              }
            />
            ms a tick
          </label>
        )}
      </div>
      {report && (
        <div className="columns">
          {broken ? (
            <div className="story">
              <p className="refusal">
                <Prose text={broken.finding.message ?? ""} />
              </p>
              <pre className="mono">{broken.finding.help}</pre>
            </div>
          ) : (
            <div>
              <h3>Leaves</h3>
              {Object.keys(report.leaves)
                .slice(0, MOST_ROWS)
                .map((leaf) => (
                  <Fragment key={leaf}>
                    <Switch simulator={simulator} row="results" leaf={leaf} />
                    <Switch simulator={simulator} row="windDowns" leaf={leaf} />
                  </Fragment>
                ))}
            </div>
          )}
          <div>
            <h3>Variables</h3>
            {report.variables.length === 0 && <p className="muted">This tree has none.</p>}
            {report.variables.slice(0, MOST_ROWS).map(({ name, value, call }, index) => (
              <fieldset key={index} disabled={call !== null || broken !== undefined}>
                {call !== null && call !== report.variables[index - 1]?.call && (
                  <p className="call">{call}</p>
                )}
                <Field
                  label={name}
                  value={value ?? ""}
                  placeholder="unset"
                  onCommit={(text, refuse) => simulator.setValue(name, text, refuse)}
                >
                  {!broken && call === null && value !== null && (
                    <IconButton
                      icon="close"
                      label={`Unset ${name}`}
                      onClick={() => void simulator.setValue(name, "", (reason) => simulator.refuse(reason))}
                    />
                  )}
                </Field>
              </fieldset>
            ))}
            {report.answers.length > 0 && <h3>Answers</h3>}
            {report.answers.slice(0, MOST_ROWS).map(([name, type]) => (
              <Field
                key={name}
                label={name}
                value={simulator.answerOf(name)}
                placeholder={type}
                onCommit={(text, refuse) => simulator.setValue(name, text, refuse)}
              />
            ))}
          </div>
          <div className="events">
            <h3>This tick</h3>
            {report.last?.events.slice(0, MOST_ROWS).map((event, index) => (
              <code key={index}>{event}</code>
            ))}
            {report.halts.slice(0, MOST_ROWS).map((halt, index) => (
              <p key={index} className="halt">
                <Prose text={halt} />
              </p>
            ))}
            {causes.map((cause, index) => (
              <p key={index} className="refusal">
                <Prose text={cause} />
              </p>
            ))}
            {!report.last && <p className="muted">Choose what each leaf gives, then step.</p>}
            {report.controls.map((name) => (
              <p key={name} className="muted">
                <code>{name}</code> is written in Rust, so here it runs as a Sequence.
              </p>
            ))}
          </div>
        </div>
      )}
    </section>
  );
}

/** The three buttons that choose what a leaf gives. */
function Switch({ simulator, row, leaf }: { simulator: Simulator; row: keyof Switches; leaf: string }) {
  const choices = simulator.choices(row, leaf);
  if (choices === "") return null;
  return (
    <div className={`row leaf ${row}`}>
      <span className="spacer">{row === "results" ? leaf : "its wind-down"}</span>
      {RESULTS.map(({ letter, status, verb }) => (
        <IconButton
          key={letter}
          icon={status}
          className={`square ${status}`}
          label={`${leaf}${row === "results" ? "" : "’s wind-down"} ${verb}`}
          aria-pressed={simulator.letterOf(row, leaf) === letter}
          disabled={!choices.includes(letter)}
          onClick={() => simulator.setLetter(row, leaf, letter)}
        />
      ))}
    </div>
  );
}
