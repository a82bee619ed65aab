import { useEffect, useEffectEvent } from "react";
import { isTyping, useShortcuts } from "../ui/shortcuts";
import type { Commands } from "./commands";
import { renaming, type Dialog } from "./dialog";
import type { Saving } from "./Saving";
import type { Session } from "./Session";

/** The keys that edit. dialogs.tsx lists them for the user. */
export function useKeys(
  session: Session,
  saving: Saving,
  commands: Commands,
  onDialog: (dialog: Dialog) => void,
) {
  const besideSelection = () => {
    const box = document.querySelector(".card.selected")?.getBoundingClientRect();
    return box ? { x: box.left, y: box.bottom + 12 } : { x: innerWidth / 3, y: innerHeight / 4 };
  };
  const save = () => {
    // A field commits when it loses the focus, and the save must come after that.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    saving.save();
  };
  const wrap = () => {
    const [item] = session.selection;
    if (item) onDialog({ type: "add", at: besideSelection(), spot: { above: item.key }, parentsOnly: true });
  };
  const rename = () => {
    const { outline, tree } = session.state;
    const dialog = renaming(outline, session.selection[0] ?? outline.items[outline.canvas(tree)?.root ?? -1]);
    if (dialog) onDialog(dialog);
    else session.notify("Only your own nodes and trees can be renamed");
  };
  useShortcuts(
    {
      "mod+s": save,
      "mod+z": () => session.undo(),
      "mod+shift+z": () => session.redo(),
      "mod+y": () => session.redo(),
      "mod+d": () => void commands.duplicate(),
      delete: () => commands.remove(),
      backspace: () => commands.remove(),
      escape: () => session.select([]),
      enter: () => commands.open(session.selection[0]),
      arrowleft: () => commands.walk(-1, 0),
      arrowright: () => commands.walk(1, 0),
      arrowup: () => commands.walk(0, -1),
      arrowdown: () => commands.walk(0, 1),
      "alt+arrowleft": () => commands.shift(-1),
      "alt+arrowup": () => commands.shift(-1),
      "alt+arrowright": () => commands.shift(1),
      "alt+arrowdown": () => commands.shift(1),
      a: () => onDialog({ type: "add", at: besideSelection() }),
      w: wrap,
      f2: rename,
      m: () => session.selection.length > 0 && onDialog({ type: "subtree" }),
      i: () => commands.inline(),
      n: () => onDialog({ type: "declare", name: "" }),
      "?": () => onDialog({ type: "help" }),
    },
    ["mod+s"],
  );

  const onClipboard = useEffectEvent((event: ClipboardEvent) => {
    if (isTyping(event) || (event.type !== "paste" && session.selection.length === 0)) return;
    event.preventDefault();
    if (event.type === "paste") commands.paste(event.clipboardData?.getData("text/plain") ?? "");
    else void (event.type === "cut" ? commands.cut() : commands.copy());
  });
  useEffect(() => {
    const stop = new AbortController();
    for (const type of ["copy", "cut", "paste"] as const)
      document.addEventListener(type, (event) => onClipboard(event), stop);
    return () => stop.abort();
  }, []);
}
