// The verdicts on the file's rules.

import { useEffect, useState } from "react";
import { reasonOf, type Finding } from "./api";
import type { Common } from "./formParts";
import { Popup } from "./Popup";
import { Prose } from "./Prose";

const STYLES = { holds: "success", broken: "failure", undecided: "warning" };

export function Proof({ session, onClose, onShow }: Common & { onShow: (finding: Finding) => void }) {
  const [result, setResult] = useState<Finding[] | string>();
  // It may take seconds, so it does not go through the session's queue, where a save would wait for it.
  useEffect(() => void session.ask("prove", {}).catch(reasonOf).then(setResult), [session]);
  return (
    <Popup label="Rules" onClose={onClose}>
      {result === undefined && <p className="muted">Proving…</p>}
      {typeof result === "string" && (
        <p className="refusal" role="alert">
          <Prose text={result} />
        </p>
      )}
      {Array.isArray(result) &&
        result.map((finding) => (
          <section key={finding.rule} className="finding" aria-label={finding.rule}>
            <div className="row">
              <code>{finding.rule}</code>
              <span className={`outcome ${STYLES[finding.verdict]}`}>{finding.verdict}</span>
              <span className="spacer" />
              {finding.run.length > 0 && (
                <button
                  onClick={() => {
                    onClose();
                    onShow(finding);
                  }}
                >
                  Step through the run
                </button>
              )}
            </div>
            {finding.verdict !== "broken" && finding.message !== null && (
              <p className="muted">
                <Prose text={finding.message} />
              </p>
            )}
            {finding.verdict !== "broken" && finding.help !== null && (
              <p className="muted">
                <Prose text={finding.help} />
              </p>
            )}
          </section>
        ))}
      <div className="row end">
        <button onClick={onClose}>Close</button>
      </div>
    </Popup>
  );
}
