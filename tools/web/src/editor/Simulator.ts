// A run of the tree on the server's interpreter, with leaves whose results the user sets.

import type { Inputs, Report, Tick } from "./api";
import type { Outline } from "./outline";
import type { Session } from "./Session";
import { Store } from "./store";

const PLAY_PAUSE_MS = 400;
const NO_INPUTS: Inputs = { results: {}, values: {} };

interface State {
  /** The tree that runs, while the panel is open. */
  tree?: string;
  ticks: Tick[];
  pending: Inputs;
  /** What each leaf is set to. It outlasts a restart. */
  results: ReadonlyMap<string, string>;
  dt: number;
  playing: boolean;
  /** With the outline whose nodes it numbers. */
  shown?: { report: Report; outline: Outline };
  refusal?: string;
}

export class Simulator extends Store<State> {
  private timer?: ReturnType<typeof setTimeout>;
  /** The variables set before the first tick, which a restart sets again. */
  private initial: Inputs["values"] = {};

  constructor(private readonly session: Session) {
    super({ ticks: [], pending: NO_INPUTS, results: new Map(), dt: 100, playing: false });
    let { outline, tree } = session.state;
    session.subscribe(() => {
      const now = session.state;
      // The run goes on while the user looks into one of its subtrees.
      const left = now.tree !== tree && now.trail.length === 0 && now.tree !== this.state.tree;
      const edited = now.outline !== outline;
      ({ outline, tree } = now);
      if (this.state.tree !== undefined && (left || edited)) this.open();
    });
  }

  toggle() {
    if (this.state.tree === undefined) this.open();
    else this.set({ tree: undefined, shown: undefined, playing: false });
  }

  /** Starts again, with the tree that is shown or that the user came from. */
  open() {
    const { outline, tree, trail } = this.session.state;
    this.set({ tree: outline.canvas(trail[0] ?? tree)?.name ?? "", playing: false });
    void this.update(async () => {
      await this.ask([], NO_INPUTS);
      const settable = (name: string) =>
        this.state.shown?.report.variables.some((one) => one.name === name && one.settable);
      const values = Object.fromEntries(Object.entries(this.initial).filter(([name]) => settable(name)));
      // An edit may have changed a variable's type, and then it starts as the tree has it.
      if (Object.keys(values).length > 0)
        await this.ask([], { results: {}, values }).catch(() => (this.initial = {}));
    });
  }

  private update(
    task: () => Promise<unknown>,
    onRefusal = (refusal: string) => this.set({ refusal, playing: false }),
  ) {
    return this.session.run(task, onRefusal);
  }

  private async ask(ticks: Tick[], pending: Inputs) {
    await this.session.catchUp();
    const { outline } = this.session.state;
    const { tree } = this.state;
    if (tree === undefined) return;
    if (this.state.shown?.outline !== outline) this.set({ shown: undefined });
    const report = await this.session.ask("simulate", { run: { tree, ticks, pending } });
    if (this.state.tree === tree)
      this.set({ ticks, pending, shown: { report, outline }, refusal: undefined });
  }

  /** The results that a leaf can give, as letters. */
  choices(leaf: string): string {
    const { shown } = this.state;
    return (
      shown?.outline.view.templates.find(({ own, name }) => own && name === shown.report.leaves[leaf])
        ?.results ?? "S"
    );
  }

  resultOf(leaf: string): string {
    const letter = this.state.results.get(leaf) ?? "S";
    return this.choices(leaf).includes(letter) ? letter : "S";
  }

  setResult(leaf: string, letter: string) {
    this.set({ results: new Map(this.state.results).set(leaf, letter) });
  }

  setDt(dt: number) {
    this.set({ dt });
  }

  setValue(name: string, text: string, refuse: (reason: string) => void) {
    return this.update(async () => {
      const { ticks, pending } = this.state;
      await this.ask(ticks, { ...pending, values: { ...pending.values, [name]: text } });
      if (ticks.length === 0) this.initial = this.state.pending.values;
    }, refuse);
  }

  step() {
    return this.update(async () => {
      const { ticks, pending, dt, shown } = this.state;
      if (!shown) return;
      const before = new Map(ticks.flatMap(({ inputs }) => Object.entries(inputs.results)));
      const now = Object.keys(shown.report.leaves).map((leaf) => [leaf, this.resultOf(leaf)] as const);
      const results = Object.fromEntries(now.filter(([leaf, letter]) => before.get(leaf) !== letter));
      await this.ask([...ticks, { inputs: { ...pending, results }, dt }], NO_INPUTS);
    });
  }

  back() {
    this.set({ playing: false });
    void this.update(() => {
      const { ticks } = this.state;
      return this.ask(ticks.slice(0, -1), { results: {}, values: ticks.at(-1)?.inputs.values ?? {} });
    });
  }

  play(playing: boolean) {
    this.set({ playing });
    const next = async () => {
      if (this.state.playing) await this.step();
      clearTimeout(this.timer);
      if (this.state.playing) this.timer = setTimeout(() => void next(), PLAY_PAUSE_MS);
    };
    void next();
  }
}
