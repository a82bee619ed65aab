// The arms of a `select`, in the inspector. Their guards and nodes are cards on its pins.

import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import type { Property } from "./api";
import type { Item, Outline } from "./outline";

const KINDS = { while: "while", if: "if", _: "otherwise" };
const HINTS = {
  while: "Runs for as long as its guard holds",
  if: "Needs its guard only to start",
  _: "Runs when no guard succeeds",
};

interface Props {
  outline: Outline;
  item: Item;
  onSet: (property: Property) => void;
}

export function SelectArms({ outline, item, onSet }: Props) {
  const words = item.guards ?? [];
  const titles = (pin: number) =>
    outline
      .at(item.pins[pin]?.children ?? [])
      .map(({ kind, title }) => (kind === "empty" ? "…" : title))
      .join(" ");
  const summary = (index: number) => {
    const pin = index + words.slice(0, index).filter((word) => word !== "_").length;
    return words[index] === "_" ? `⇒ ${titles(pin)}` : `${titles(pin)} ⇒ ${titles(pin + 1)}`;
  };
  const kinds = Object.keys(KINDS) as (keyof typeof KINDS)[];
  return (
    <>
      {words.map((word, index) => (
        <div key={index} className="row arm">
          <select
            aria-label={`Arm ${index + 1}`}
            value={word}
            onChange={({ target }) => onSet({ set: "guard", index, text: target.value })}
          >
            {kinds.map((kind) => (
              <option key={kind} value={kind} title={HINTS[kind]}>
                {KINDS[kind]}
              </option>
            ))}
          </select>
          <code className="spacer">{summary(index)}</code>
          <IconButton
            icon="up"
            label={`Try arm ${index + 1} earlier`}
            disabled={index === 0 || word === "_"}
            onClick={() => onSet({ set: "earlier", index })}
          />
          <IconButton
            icon="close"
            label={`Remove arm ${index + 1}`}
            onClick={() => onSet({ set: "guard", index, text: "" })}
          />
        </div>
      ))}
      <div className="row wrap">
        {kinds
          .filter((kind) => kind !== "_" || !words.includes(kind))
          .map((kind) => (
            <button
              key={kind}
              title={HINTS[kind]}
              aria-label={`Add an arm: ${KINDS[kind]}`}
              onClick={() => onSet({ set: "guard", text: kind })}
            >
              <Icon name="plus" /> {KINDS[kind]}
            </button>
          ))}
      </div>
    </>
  );
}
