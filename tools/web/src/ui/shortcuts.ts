import { useEffect, useEffectEvent } from "react";

/** `Mod+S` as this machine's keyboard has it. */
export const keyLabel = (keys: string) =>
  keys.replace("Mod", navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl");

const CONTROLS = "button, select, summary, [type=range], [type=checkbox]";

/** A click leaves the focus on a control, but only someone who came by Tab means their keys for it. */
let pointing = false;
addEventListener("pointerdown", () => (pointing = true), true);
addEventListener("keydown", ({ key }) => (pointing &&= key !== "Tab"), true);

const wasClicked = (target: EventTarget | null): target is HTMLElement =>
  pointing && target instanceof HTMLElement && target.matches(CONTROLS) && !target.closest("dialog");

/** Whether keys pressed now belong to a field, the text or a dialog. */
export const isTyping = ({ target }: Event) =>
  target instanceof Element &&
  target.closest("input, select, textarea, [contenteditable], dialog") !== null &&
  !wasClicked(target);

/**
 * Binds keys, named in lower case as `mod+shift+z`, `alt+arrowup` or `f`. They rest while the user types,
 * unless `whileTyping` lists them.
 */
export function useShortcuts(actions: Record<string, () => void>, whileTyping: string[] = []) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const mod = event.ctrlKey || event.metaKey;
    const parts = [
      mod && "mod",
      event.altKey && "alt",
      mod && event.shiftKey && "shift",
      event.key.toLowerCase(),
    ];
    const name = parts.filter(Boolean).join("+");
    const { target } = event;
    const presses =
      target instanceof Element && target.matches(CONTROLS) && (name === " " || name === "enter");
    if (!Object.hasOwn(actions, name) || (presses && !wasClicked(target)) || event.defaultPrevented) return;
    if (isTyping(event) && !whileTyping.includes(name)) return;
    event.preventDefault();
    if (wasClicked(target)) target.blur();
    actions[name]?.();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
