import { redoDepth, undoDepth } from "@codemirror/commands";
import { useEffect, type ReactNode } from "react";
import { Brand, IconButton, ThemeButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { keyLabel } from "../ui/shortcuts";
import type { Commands } from "./commands";
import { below, type Dialog } from "./dialog";
import { Finder } from "./Finder";
import type { Saving } from "./Saving";
import type { Session } from "./Session";
import { useStore } from "./store";

interface Props {
  session: Session;
  saving: Saving;
  commands: Commands;
  onDialog: (dialog: Dialog) => void;
  /** The switches for the side panels. */
  children: ReactNode;
}

export function Toolbar({ session, saving, commands, onDialog, children }: Props) {
  const { selected, link } = useStore(session);
  const { name, path } = useStore(saving).base;
  useStore(session.entries);
  const { saved } = saving;
  useEffect(() => {
    document.title = `${saved ? "" : "• "}${name} – Bracetree`;
  }, [saved, name]);
  const none = selected.size === 0;
  return (
    <header className="topbar">
      <Brand />
      <span className="file-name" title={path}>
        {name}
      </span>
      <span className={`save-state ${saved ? "" : "warning"}`}>{saved ? "Saved" : "Unsaved"}</span>
      <span className="divider" />
      <IconButton
        icon="undo"
        label="Undo"
        keys="Mod+Z"
        disabled={undoDepth(session.editor.state) === 0}
        onClick={() => session.undo()}
      />
      <IconButton
        icon="redo"
        label="Redo"
        keys="Mod+Y"
        disabled={redoDepth(session.editor.state) === 0}
        onClick={() => session.redo()}
      />
      <span className="divider" />
      <IconButton
        icon="copy"
        label="Copy"
        keys="Mod+C"
        disabled={none}
        onClick={() => void commands.copy()}
      />
      <IconButton icon="paste" label="Paste" keys="Mod+V" onClick={() => void commands.pasteClipboard()} />
      <IconButton
        icon="trash"
        label="Delete"
        keys="Del"
        disabled={none && link === undefined}
        onClick={() => commands.remove()}
      />
      <span className="spacer" />
      {children}
      <span className="divider" />
      <IconButton
        icon="keyboard"
        label="Mouse and keys"
        keys="?"
        onClick={() => onDialog({ type: "help" })}
      />
      <ThemeButton />
      <button onClick={({ currentTarget }) => onDialog({ type: "export", at: below(currentTarget) })}>
        <Icon name="download" /> Export
      </button>
      <button className="primary" title={keyLabel("Mod+S")} onClick={() => saving.save()}>
        Save
      </button>
    </header>
  );
}

/** A tab for each tree, and the way back from a subtree. */
export function TreeTabs({ session, onDialog }: Pick<Props, "session" | "onDialog">) {
  const { outline, tree, trail } = useStore(session);
  const shown = outline.canvas(tree);
  const caller = trail.at(-1);
  const faulty = new Set(
    outline.view.problems
      .filter(({ severity }) => severity === "error")
      .map(({ node }) => outline.items[node ?? -1]?.canvas),
  );
  return (
    <nav className="tabs">
      <div role="tablist">
        {outline.view.canvases.map((canvas) => (
          <button
            key={canvas.root}
            role="tab"
            aria-selected={canvas === shown}
            className={`${canvas.file ? "included" : ""} ${faulty.has(canvas) ? "error" : ""}`}
            title={canvas.file ?? undefined}
            onClick={() => session.openTree(canvas.name)}
          >
            {canvas.name}
          </button>
        ))}
      </div>
      <IconButton icon="plus" label="New tree" onClick={() => onDialog({ type: "tree" })} />
      <span className="spacer" />
      {caller !== undefined && (
        <button className="quiet" onClick={() => session.openTree(caller, trail.slice(0, -1))}>
          <Icon name="undo" /> Back to {caller}
        </button>
      )}
      <button
        className="quiet narrow-only"
        onClick={({ currentTarget }) => onDialog({ type: "add", at: below(currentTarget) })}
      >
        Add a node
      </button>
      <button
        className="quiet narrow-only"
        onClick={({ currentTarget }) => onDialog({ type: "declarable", at: below(currentTarget) })}
      >
        Declare…
      </button>
      <IconButton icon="fold" label="Fold all" onClick={() => session.foldAll(true)} />
      <IconButton icon="unfold" label="Unfold all" onClick={() => session.foldAll(false)} />
      <Finder session={session} />
    </nav>
  );
}
