import { Icon } from "../ui/Icon";
import type { ViewProblem } from "./api";
import { Prose } from "./Prose";
import type { Session } from "./Session";
import { useStore } from "./store";

export function ProblemRow({ session, problem }: { session: Session; problem: ViewProblem }) {
  const { severity, message, help, place, range, node, replacement } = problem;
  const show = () => {
    session.select(session.state.outline.at(node === null ? [] : [node]));
    const end = session.state.text.length;
    if (range)
      session.editor.dispatch({ selection: { anchor: Math.min(range[0], end) }, scrollIntoView: true });
  };
  return (
    <div className={`problem ${severity}`} onClick={show}>
      <Icon name="warning" />
      <p>
        <Prose text={message} />
        {help && replacement === null && (
          <span className="muted">
            . <Prose text={help} />
          </span>
        )}
      </p>
      {range && replacement !== null && (
        <button
          onClick={(event) => {
            event.stopPropagation();
            session.mend(problem);
          }}
        >
          Use <code>{replacement}</code>
        </button>
      )}
      <small className="muted">{place}</small>
    </div>
  );
}

export function Problems({ session }: { session: Session }) {
  const { problems } = useStore(session).outline.view;
  const count = (severity: string) => {
    const found = problems.filter((problem) => problem.severity === severity).length;
    return found > 0 ? [`${found} ${severity}${found > 1 ? "s" : ""}`] : [];
  };
  const worst = count("error").length > 0 ? "error" : problems.length > 0 ? "warning" : "success";
  return (
    <details className="problems" open>
      <summary className={worst}>
        <Icon name={worst === "success" ? "success" : "warning"} />
        {[...count("error"), ...count("warning")].join(", ") || "No problems"}
      </summary>
      <div className="problem-list">
        {problems.map((problem, index) => (
          <ProblemRow key={index} session={session} problem={problem} />
        ))}
      </div>
    </details>
  );
}
