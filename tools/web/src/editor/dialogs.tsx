// Everything that opens over the page.

import { keyLabel } from "../ui/shortcuts";
import type { Commands } from "./commands";
import { renaming, type Dialog } from "./dialog";
import { ParameterForm, RenameForm, SubtreeForm, TreeForm } from "./forms";
import { ConstantForm, QueryForm, RuleForm, TypeForm } from "./itemForms";
import { NodeForm } from "./NodeForm";
import { Palette } from "./Palette";
import { Menu, Popup } from "./Popup";
import { Proof } from "./Proof";
import { Prose } from "./Prose";
import { download } from "./Saving";
import type { Session } from "./Session";
import type { Simulator } from "./Simulator";

interface Props {
  session: Session;
  simulator: Simulator;
  commands: Commands;
  fileName: string;
  dialog: Dialog;
  onDialog: (dialog: Dialog | undefined) => void;
}

const DECLARABLE = [
  ["constant", "A constant…"],
  ["query", "A query…"],
  ["struct", "A Rust struct…"],
  ["enum", "A Rust enum…"],
  ["rule", "A rule…"],
  ["assumption", "An assumption…"],
] as const;

export function Dialogs({ session, simulator, commands, fileName, dialog, onDialog }: Props) {
  const onClose = () => onDialog(undefined);
  const common = { session, onClose };
  const [item] = session.selection;

  const exportAs = (format: string) =>
    session.run(async () => {
      const { text, outline, tree } = session.state;
      const root = outline.canvas("main")?.name === "main" ? undefined : outline.canvas(tree)?.name;
      const done =
        format === "btc" ? { text, messages: [] } : await session.ask("export", { format, tree: root });
      if (done.text !== null) download(`${fileName.replace(/\.btc$/i, "")}.${format}`, done.text);
      const title = done.text === null ? "Not exported" : "Exported, with differences";
      if (done.messages.length > 0) onDialog({ type: "messages", title, messages: done.messages });
    });

  switch (dialog.type) {
    case "add":
      return (
        <Popup label="Add a node" at={dialog.at} onClose={onClose}>
          <Palette
            templates={placeable(session).filter(({ takesChildren }) => takesChildren || !dialog.parentsOnly)}
            onPick={(template) => {
              onClose();
              commands.add(template, dialog.spot);
            }}
            onDeclare={(name) => onDialog({ type: "declare", name, then: dialog })}
          >
            Type a name that is not here to declare it.
          </Palette>
        </Popup>
      );
    case "menu": {
      const { at } = dialog;
      const own = item &&
        item.kind !== "root" && [
          {
            label: "Wrap in…",
            keys: "W",
            run: () => onDialog({ type: "add", at, spot: { above: item.key }, parentsOnly: true }),
          },
          {
            label: item.kind === "subtree" ? "Open" : "Fold or unfold",
            keys: "Enter",
            run: () => commands.open(item),
          },
          { label: "Make a subtree…", keys: "M", run: () => onDialog({ type: "subtree" }) },
          ...(item.kind === "subtree"
            ? [{ label: "Inline the subtree", keys: "I", run: () => commands.inline() }]
            : []),
          { label: "Cut", keys: "Mod+X", run: () => commands.cut() },
          { label: "Copy", keys: "Mod+C", run: () => commands.copy() },
          { label: "Duplicate", keys: "Mod+D", run: () => commands.duplicate() },
          { label: "Disconnect", run: () => commands.disconnect(item.key) },
          { label: "Delete", keys: "Del", run: () => commands.remove() },
        ];
      const any = [
        { label: "Add a node…", keys: "A", run: () => onDialog({ type: "add", at }) },
        { label: "Paste", keys: "Mod+V", run: () => commands.pasteClipboard() },
      ];
      const rename = renaming(session.state.outline, item);
      const named = rename ? [{ label: "Rename…", keys: "F2", run: () => onDialog(rename) }] : [];
      return <Menu label="Node" at={at} onClose={onClose} items={[...any, ...named, ...(own || [])]} />;
    }
    case "export": {
      const formats = { xml: "BehaviorTree.CPP XML", json: "Node-graph JSON", btc: "A copy of the text" };
      const items = Object.entries(formats).map(([format, label]) => ({
        label,
        run: () => exportAs(format),
      }));
      return <Menu label="Export" at={dialog.at} onClose={onClose} items={items} />;
    }
    case "declare": {
      const place = (name: string) => {
        const template = placeable(session).find((template) => template.name === name);
        if (template && dialog.then) commands.add(template, dialog.then.spot);
        else session.notify(`\`${name}\` is now in the palette`, "success");
      };
      return <NodeForm {...common} name={dialog.name} like={dialog.like} onDeclared={place} />;
    }
    case "declarable": {
      const items = DECLARABLE.map(([type, label]) => ({ label, run: () => onDialog({ type }) }));
      const node = { label: "A node…", keys: "N", run: () => onDialog({ type: "declare", name: "" }) };
      return <Menu label="Declare" at={dialog.at} onClose={onClose} items={[node, ...items]} />;
    }
    case "struct":
    case "enum":
      return <TypeForm {...common} isEnum={dialog.type === "enum"} />;
    case "query":
      return <QueryForm {...common} />;
    case "constant":
      return <ConstantForm {...common} />;
    case "rule":
    case "assumption":
      return <RuleForm {...common} isAssumed={dialog.type === "assumption"} />;
    case "proof":
      return <Proof {...common} onShow={(finding) => simulator.replay(finding)} />;
    case "parameter":
      return <ParameterForm {...common} tree={dialog.tree} index={dialog.index} />;
    case "tree":
      return <TreeForm {...common} />;
    case "subtree":
      return <SubtreeForm {...common} />;
    case "rename":
      return <RenameForm {...common} named={dialog.named} />;
    case "messages":
    case "help":
      return (
        <Popup label={dialog.type === "messages" ? dialog.title : "Mouse and keys"} onClose={onClose}>
          {dialog.type === "messages" ? (
            <ul>
              {dialog.messages.map((message, index) => (
                <li key={index}>
                  <Prose text={message} />
                </li>
              ))}
            </ul>
          ) : (
            <Help />
          )}
          <div className="row end">
            <button onClick={onClose}>Close</button>
          </div>
        </Popup>
      );
  }
}

/** The palette's nodes, without the tree that is shown, which cannot call itself. */
export function placeable({ state: { outline, tree } }: Session) {
  const shown = outline.canvas(tree)?.name;
  return outline.view.templates.filter(({ kind, name }) => kind !== "subtree" || name !== shown);
}

const GESTURES = [
  ["Drag from the palette", "Add to a node, on a link, or unconnected"],
  ["Drag from a pin", "Connect a node, or add one where you let go"],
  ["Drag a card", "Change its order among its siblings"],
  ["Double-click", "Fold a node, open a subtree, or add a node"],
  ["Shift and click or drag", "Select several"],
] as const;

const KEYS = [
  ["A", "Add a node"],
  ["/", "Search the palette"],
  ["W", "Wrap in a new parent"],
  ["N", "Declare a node"],
  ["F2", "Rename"],
  ["M I", "Make, inline a subtree"],
  ["Arrows", "Select a neighbour"],
  ["Alt+Arrows", "Run earlier or later"],
  ["Enter", "Fold, or open a subtree"],
  ["Del", "Delete or disconnect"],
  ["Mod+C X V", "Copy, cut, paste"],
  ["Mod+D", "Duplicate"],
  ["Mod+Z Y", "Undo, redo"],
  ["Mod+S", "Save"],
  ["F + -", "Fit, zoom"],
  ["L", "Turn the layout"],
  ["Mod+F", "Find a node"],
  ["T", "Show the text"],
  ["S", "Simulate"],
  [". ,", "Step, step back"],
  ["Space", "Play or pause"],
] as const;

function Help() {
  return (
    <>
      <dl className="gestures">
        {GESTURES.flatMap(([gesture, effect]) => [
          <dt key={gesture}>{gesture}</dt>,
          <dd key={effect}>{effect}</dd>,
        ])}
      </dl>
      <div className="keys">
        {KEYS.map(([keys, effect]) => (
          <div key={keys} className="row">
            {effect}
            <span className="spacer" />
            {keyLabel(keys)
              .split(" ")
              .map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
          </div>
        ))}
      </div>
    </>
  );
}
