// What the user must know or decide about the file.

import { useState, type ReactNode } from "react";
import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import type { Dialog } from "./dialogs";
import { Prose } from "./Prose";
import { download, type Saving } from "./Saving";
import type { Session } from "./Session";
import { useStore } from "./store";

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
  const { base, conflict, draft, connected } = useStore(saving);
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
      {draft && (
        <Banner kind="warning" text={`This browser has changes to \`${name}\` that were never saved.`}>
          <button onClick={() => saving.restoreDraft(draft)}>Restore them</button>
          <button onClick={() => saving.discardDraft()}>Discard them</button>
        </Banner>
      )}
      {imported && !importSeen && (
        <Banner
          text={`Translated from \`${imported.from}\`, which is left as it is. Save writes \`${name}\` beside it.`}
        >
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
