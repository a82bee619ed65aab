import { useId, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import type { Offer } from "./api";
import type { Typed } from "./Entries";
import { Prose } from "./Prose";

/** Makes an edit, and calls `refuse` with the reason if it is not made. */
export type Commit = (text: string, refuse: (reason: string) => void) => Promise<unknown>;

export interface FieldProps {
  label: string;
  /** Shown in place of the label. */
  heading?: ReactNode;
  value: string;
  placeholder?: string;
  offers?: Offer[];
  onCommit: Commit;
  /** Holds what is typed, for a field whose text must outlast it. */
  kept?: [Typed | undefined, (typed?: Typed) => void];
  /** A button at its end. */
  children?: ReactNode;
}

/** A line of text that is committed on Enter or on leaving it, with a list of values that would fit. */
export function Field({
  label,
  heading,
  value,
  placeholder,
  offers = [],
  onCommit,
  kept,
  children,
}: FieldProps) {
  const own = useState<Typed>();
  const [entry, setEntry] = kept ?? own;
  const [typed, refusal] = [entry?.text, entry?.refusal];
  const [open, setOpen] = useState(false);
  const [pointed, setPointed] = useState(-1);
  const committing = useRef(false);
  const id = useId();
  const listed = offers
    .filter(({ text }) => text.toLowerCase().includes(typed?.toLowerCase() ?? ""))
    .slice(0, 50);

  const commit = async (text: string | undefined) => {
    // Leaving the field just after Enter must not make the edit twice.
    if (committing.current) return;
    committing.current = true;
    setOpen(false);
    setPointed(-1);
    const reasons: string[] = [];
    if (text !== undefined && text !== value) await onCommit(text, (reason) => reasons.push(reason));
    committing.current = false;
    setEntry(text !== undefined && reasons.length > 0 ? { text, refusal: reasons[0] } : undefined);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      setOpen(true);
      setPointed(Math.max(-1, Math.min(pointed + step, listed.length - 1)));
    } else if (event.key === "Enter") {
      void commit(listed[pointed]?.text ?? typed);
    } else if (event.key === "Escape") {
      void commit(undefined);
    }
  };

  return (
    <div className="field">
      <label htmlFor={id}>{heading ?? label}</label>
      <input
        id={id}
        className="mono"
        aria-label={label}
        aria-invalid={refusal !== undefined}
        autoComplete="off"
        spellCheck={false}
        placeholder={placeholder}
        value={typed ?? value}
        onChange={(event) => {
          setEntry(event.target.value === value ? undefined : { text: event.target.value });
          setOpen(true);
          setPointed(-1);
        }}
        onFocus={() => setOpen(true)}
        onClick={() => setOpen(true)}
        onBlur={() => void commit(typed)}
        onKeyDown={onKeyDown}
      />
      {children}
      {open && listed.length > 0 && (
        <ul className="offers" role="listbox" onMouseDown={(event) => event.preventDefault()}>
          {listed.map(({ text, type }, index) => (
            <li key={text} role="option" aria-selected={index === pointed} onClick={() => void commit(text)}>
              <code>{text}</code> <span className="muted">{type}</span>
            </li>
          ))}
        </ul>
      )}
      {refusal && (
        <p className="refusal" role="alert">
          <Prose text={refusal} />
        </p>
      )}
    </div>
  );
}
