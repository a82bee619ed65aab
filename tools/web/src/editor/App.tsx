import { Panel, ReactFlowProvider } from "@xyflow/react";
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { Direction } from "../graph/graph";
import { layOut } from "../graph/layout";
import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { usePreference } from "../ui/preferences";
import { useShortcuts } from "../ui/shortcuts";
import type { Template } from "./api";
import { Banners } from "./Banners";
import { Commands } from "./commands";
import { below, type Dialog } from "./dialog";
import { Dialogs, placeable } from "./dialogs";
import { EditCanvas } from "./EditCanvas";
import { Inspector } from "./Inspector";
import { Palette } from "./Palette";
import { Problems } from "./Problems";
import { Prose } from "./Prose";
import type { Saving } from "./Saving";
import type { Session } from "./Session";
import { Simulation, useMarks } from "./Simulation";
import type { Simulator } from "./Simulator";
import { useStore } from "./store";
import { Toolbar, TreeTabs } from "./Toolbar";
import { useKeys } from "./useKeys";

const NOTICE_MS = 5000;

export function App({
  session,
  saving,
  simulator,
}: {
  session: Session;
  saving: Saving;
  simulator: Simulator;
}) {
  const { outline, tree, folded } = useStore(session);
  const [direction, setDirection] = usePreference<Direction>("direction", "right");
  const [showText, setShowText] = usePreference<boolean>("text", true);
  const [sideWidth, setSideWidth] = usePreference<number>("side", 400);
  const [dialog, setDialog] = useState<Dialog>();
  const [carried, setCarried] = useState<Template>();
  const marks = useMarks(simulator);
  const simulating = marks.statuses !== undefined;
  const search = useRef<HTMLInputElement>(null);

  const graph = useMemo(() => outline.graph(outline.canvas(tree)), [outline, tree]);
  const layout = useMemo(() => layOut(graph, direction, folded), [graph, direction, folded]);
  const commands = useMemo(() => new Commands(session, layout), [session, layout]);
  const mountText = useCallback(
    (element: HTMLElement | null) => element?.append(session.editor.dom),
    [session],
  );
  useEffect(() => session.scrollToTree(), [session]);
  useKeys(session, saving, commands, setDialog);
  useShortcuts({
    "/": () => search.current?.focus(),
    t: () => setShowText(!showText),
    s: () => simulator.toggle(),
  });

  const common = { session, commands, onDialog: setDialog };
  return (
    <>
      <Toolbar {...common} saving={saving}>
        {outline.view.rules.length > 0 && (
          <button className="quiet" title="Prove the rules" onClick={() => setDialog({ type: "proof" })}>
            <Icon name="success" /> Prove
          </button>
        )}
        <button className="quiet" title="S" aria-pressed={simulating} onClick={() => simulator.toggle()}>
          <Icon name="play" /> Simulate
        </button>
        <button className="quiet" title="T" aria-pressed={showText} onClick={() => setShowText(!showText)}>
          <Icon name="text" /> Text
        </button>
      </Toolbar>
      <Banners {...common} saving={saving} />
      <main data-revision={outline.revision}>
        <aside className="shelf" aria-label="Palette">
          <Palette
            templates={placeable(session)}
            searchRef={search}
            onPick={(template) => commands.add(template)}
            onCarry={setCarried}
            onDeclare={(name) => setDialog({ type: "declare", name, then: {} })}
          >
            Drag a node onto the canvas, or click it to add it to the selected one.
          </Palette>
          <div className="row declare">
            <button className="spacer" onClick={() => setDialog({ type: "declare", name: "" })}>
              <Icon name="plus" /> Declare a node
            </button>
            <IconButton
              icon="more"
              label="Declare something else"
              onClick={({ currentTarget }) => setDialog({ type: "declarable", at: below(currentTarget) })}
            />
          </div>
        </aside>
        <section className="middle">
          <TreeTabs {...common} />
          <ReactFlowProvider>
            <EditCanvas
              {...common}
              layout={layout}
              marks={marks}
              carried={carried}
              onDirection={setDirection}
              onAsk={(spot, at) => setDialog({ type: "add", spot, at })}
              onMenu={(at) => setDialog({ type: "menu", at })}
            >
              <Panel position="top-center" className="notices">
                <Notices session={session} />
              </Panel>
            </EditCanvas>
          </ReactFlowProvider>
          {simulating && <Simulation simulator={simulator} />}
        </section>
        <div
          className="splitter"
          onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
          onPointerMove={({ buttons, clientX, currentTarget, pointerId }) =>
            buttons === 1 && currentTarget.hasPointerCapture(pointerId) && setSideWidth(innerWidth - clientX)
          }
        />
        <aside className={`side ${showText ? "" : "textless"}`} style={{ width: sideWidth }}>
          <Inspector {...common} />
          <div className="text" ref={mountText} hidden={!showText} />
          <Problems session={session} />
        </aside>
      </main>
      {dialog && (
        <Dialogs key={dialog.type} {...common} {...{ dialog, simulator }} fileName={saving.state.base.name} />
      )}
    </>
  );
}

/** Why the canvas cannot be edited or what to do first, and the outcome of the last action. */
function Notices({ session }: { session: Session }) {
  const { outline, tree, notice } = useStore(session);
  useEffect(() => {
    const timer = notice && setTimeout(() => session.notify(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [session, notice]);
  const canvas = outline.canvas(tree);
  let hint;
  if (outline.view.hasSyntaxErrors)
    hint = "The text has a syntax error. Mend it or undo to edit the graph again.";
  else if (!canvas) hint = "This file has no tree yet. Add one with + above.";
  else if (canvas.file) hint = `This tree is in \`${canvas.file}\`, so it can only be read here.`;
  else if (outline.items.length === 2 && outline.items[1]?.pins.length === 1)
    hint = "Drag a node in from the palette to begin.";
  return (
    <>
      {hint && (
        <p className="notice">
          <Prose text={hint} />
        </p>
      )}
      {notice && (
        <p className={`notice ${notice.kind}`} role="alert">
          <Prose text={notice.text} />
        </p>
      )}
    </>
  );
}
