// What the user must know or decide about the file.

import { useState, type ReactNode } from "react";
import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import type { Dialog } from "./dialog";
import { Prose } from "./Prose";
import { download, type Saving } from "./Saving";
import type { Session } from "./Session";
import { useStore } from "./store";

const MOST_DRAFTS = 3;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

function Banner({
  kind,
  text,
  children,
}: {
  kind?: "warning" | "error";
  text: string;
  children?: ReactNode;
}) {
  return (
    <div className={`banner ${kind ?? ""}`} role={kind ? "alert" : "status"}>
      <Icon name={kind ? "warning" : "info"} />
      <p className="spacer">
        <Prose text={text} />
      </p>
      {children}
    </div>
  );
}

export function Banners({
  session,
  saving,
  onDialog,
}: {
  session: Session;
  saving: Saving;
  onDialog: (dialog: Dialog) => void;
}) {
  const { base, conflict, drafts, connected } = useStore(saving);
  useStore(session);
  const others = session.unsavedOthers.map(({ path }) => `\`${path.split(/[/\\]/).at(-1) ?? ""}\``);
  const [resumed] = useState(session.state.text !== base.imported?.text);
  const [importSeen, setImportSeen] = useState(false);
  const { imported, name } = base;
  const fault = (conflict ?? base).fault;
  const change =
    conflict?.revision === null
      ? "was deleted"
      : base.revision === null
        ? "already exists, with other contents"
        : "has changed on disk";
  return (
    <>
      {!connected && (
        <Banner
          kind="error"
          text={`\`bt edit\` has stopped. Your text is still here: run it again with \`--port ${location.port}\` to go on.`}
        >
          <button onClick={() => download(name, session.state.text)}>Download the text</button>
        </Banner>
      )}
      {fault && <Banner kind="error" text={fault} />}
      {conflict && (
        <Banner kind="warning" text={`\`${name}\` ${change}. Nothing is overwritten until you choose.`}>
          {conflict.text !== null && (
            <button title="Undo brings yours back" onClick={() => saving.load(conflict)}>
              Load the disk’s version
            </button>
          )}
          <button onClick={() => saving.save(conflict)}>
            {conflict.revision === null ? "Save it again" : "Overwrite it with mine"}
          </button>
        </Banner>
      )}
      {drafts.slice(0, MOST_DRAFTS).map((draft) => (
        <Banner
          key={draft.tab ?? ""}
          kind="warning"
          text={`Changes to \`${name}\`${draft.at ? ` from ${WHEN.format(draft.at)}` : ""} were never saved.`}
        >
          <button onClick={() => saving.restoreDraft(draft)}>Restore them</button>
          <button onClick={() => saving.discardDraft(draft)}>Discard them</button>
        </Banner>
      ))}
      <LeftEntries session={session} />
      {others.length > 0 && <Banner text={`The rename also changes ${others.join(", ")}, when you save.`} />}
      {imported && !importSeen && (
        <Banner
          text={
            resumed
              ? `\`${name}\` already exists, with other contents than \`${imported.from}\` gives, and is shown here.`
              : `Translated from \`${imported.from}\`, which is left as it is. Save writes \`${name}\` beside it.`
          }
        >
          {resumed && (
            <button
              title="Nothing is written until you save"
              onClick={() => session.replaceText(imported.text)}
            >
              Start again from {imported.from}
            </button>
          )}
          {imported.warnings.length > 0 && (
            <button
              onClick={() =>
                onDialog({
                  type: "messages",
                  title: `Notes on ${imported.from}`,
                  messages: imported.warnings,
                })
              }
            >
              Show notes ({imported.warnings.length})
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => setImportSeen(true)} />
        </Banner>
      )}
    </>
  );
}

/** The values that were typed for nodes that are no longer selected, and did not reach the text. */
function LeftEntries({ session }: { session: Session }) {
  const { outline, selected } = useStore(session);
  const left = useStore(session.entries).all.filter(
    ({ key, refusal }) => refusal !== undefined && (selected.size !== 1 || !selected.has(key)),
  );
  return left.map((entry) => {
    const { key, title, label, text, refusal } = entry;
    return (
      <Banner
        key={`${key} ${label}`}
        kind="warning"
        text={`\`${label}\` of \`${title}\` was not set to \`${text}\`: ${refusal ?? ""}.`}
      >
        {outline.get(key) && <button onClick={() => session.select(outline.all([key]))}>Show it</button>}
        <button onClick={() => session.entries.put(entry)}>Discard it</button>
      </Banner>
    );
  });
}
