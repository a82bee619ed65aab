import { useRef, useState } from "react";
import { Icon } from "../ui/Icon";
import { useShortcuts } from "../ui/shortcuts";
import type { Item } from "./outline";
import type { Session } from "./Session";
import { useStore } from "./store";

const words = ({ title, label, bindings = [] }: Item) =>
  [title, label, ...bindings.map(({ value }) => value)].join("\n").toLowerCase();

/** Stands in for the browser's own search, which sees only the cards and lines that are in sight. */
export function Finder({ session }: { session: Session }) {
  const { outline, selected } = useStore(session);
  const [query, setQuery] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useShortcuts({ "mod+f": () => input.current?.select() }, ["mod+f"]);
  const matching = (text: string) =>
    text ? outline.items.filter((item) => words(item).includes(text.toLowerCase())) : [];
  const found = matching(query);
  const index = found.findIndex(({ key }) => selected.has(key));
  return (
    <label className="search finder">
      <Icon name="search" />
      <input
        ref={input}
        placeholder="Find in the file"
        aria-label="Find in the file"
        spellCheck={false}
        value={query}
        onChange={({ target }) => {
          setQuery(target.value);
          session.select(matching(target.value).slice(0, 1));
        }}
        onKeyDown={({ key, shiftKey, currentTarget }) => {
          const next = found.at((shiftKey ? Math.max(index, 0) - 1 : index + 1) % found.length);
          if (key === "Enter" && next) session.select([next]);
          if (key !== "Escape") return;
          setQuery("");
          currentTarget.blur();
        }}
      />
      {query && <small className="muted">{`${index + 1}/${found.length}`}</small>}
    </label>
  );
}
