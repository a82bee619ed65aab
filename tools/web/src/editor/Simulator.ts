// A run of the tree on the server's interpreter, with leaves whose results the user sets.

import type { Finding, Inputs, Report, Switches, Tick } from "./api";
import type { Outline } from "./outline";
import type { Session } from "./Session";
import { Store } from "./store";

const PLAY_PAUSE_MS = 400;
const NO_INPUTS: Inputs = { values: {} };

function switchesAfter(ticks: Tick[]): Switches {
  const row = (name: keyof Switches) =>
    Object.fromEntries(ticks.flatMap(({ inputs }) => Object.entries(inputs[name] ?? {})));
  return { results: row("results"), windDowns: row("windDowns") };
}

interface State {
  /** The tree that runs, while the panel is open. */
  tree?: string;
  ticks: Tick[];
  pending: Inputs;
  /** What each leaf is set to. It outlasts a restart. */
  switches: Switches;
  dt: number;
  playing: boolean;
  /** With the outline whose nodes it numbers. */
  shown?: { report: Report; outline: Outline };
  /** While the run that breaks a rule is shown in place of the user's own, that and the place in it. */
  broken?: { finding: Finding; index: number };
  refusal?: string;
}

export class Simulator extends Store<State> {
  private timer?: ReturnType<typeof setTimeout>;
  /** The variables set before the first tick, which a restart sets again. */
  private initial: Inputs["values"] = {};

  constructor(private readonly session: Session) {
    super({ ticks: [], pending: NO_INPUTS, switches: switchesAfter([]), dt: 100, playing: false });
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
    else this.set({ tree: undefined, shown: undefined, broken: undefined, playing: false });
  }

  /** Starts again, with the tree that is shown or that the user came from. */
  open() {
    const { outline, tree, trail } = this.session.state;
    this.set({ tree: outline.canvas(trail[0] ?? tree)?.name ?? "", broken: undefined, playing: false });
    void this.update(async () => {
      await this.ask([], NO_INPUTS);
      const { variables = [], answers = [] } = this.state.shown?.report ?? {};
      const settable = (name: string) =>
        variables.some((one) => one.name === name && one.call === null) ||
        answers.some(([one]) => one === name);
      const values = Object.fromEntries(Object.entries(this.initial).filter(([name]) => settable(name)));
      // An edit may have changed a variable's type, and then it starts as the tree has it.
      if (Object.keys(values).length > 0) await this.ask([], { values }).catch(() => (this.initial = {}));
    });
  }

  /** Shows one tick of the run that breaks a rule, if it has that tick. */
  replay(finding: Finding, index = 0) {
    const report = finding.run[index];
    if (!report) {
      this.set({ playing: false });
      return;
    }
    const { tree } = finding;
    const isNew = this.state.broken?.finding !== finding;
    this.set({
      tree,
      broken: { finding, index },
      shown: { report, outline: this.session.state.outline },
      refusal: undefined,
    });
    if (isNew) this.session.openTree(tree);
  }

  restart() {
    const { broken } = this.state;
    if (broken) this.replay(broken.finding);
    else this.open();
  }

  refuse(refusal: string) {
    this.set({ refusal, playing: false });
  }

  private update(task: () => Promise<unknown>, onRefusal = (reason: string) => this.refuse(reason)) {
    return this.session.run(task, onRefusal);
  }

  private async ask(ticks: Tick[], pending: Inputs) {
    await this.session.catchUp();
    const { outline } = this.session.state;
    const { tree } = this.state;
    if (tree === undefined) return;
    if (this.state.shown?.outline !== outline) this.set({ shown: undefined });
    const report = await this.session.ask("simulate", { run: { tree, ticks, pending } });
    if (this.state.tree === tree && !this.state.broken)
      this.set({ ticks, pending, shown: { report, outline }, refusal: undefined });
  }

  private templateOf(leaf: string) {
    const { shown } = this.state;
    return shown?.outline.view.templates.find(({ own, name }) => own && name === shown.report.leaves[leaf]);
  }

  /** The letters that one of a leaf's switches can be set to. */
  choices(row: keyof Switches, leaf: string): string {
    const template = this.templateOf(leaf);
    return row === "results" ? (template?.results ?? "S") : template?.windsDown ? "SRF" : "";
  }

  letterOf(row: keyof Switches, leaf: string): string {
    const letter = this.state.switches[row][leaf];
    return typeof letter === "string" && this.choices(row, leaf).includes(letter) ? letter : "S";
  }

  setLetter(row: keyof Switches, leaf: string, letter: string) {
    const { switches } = this.state;
    this.set({ switches: { ...switches, [row]: { ...switches[row], [leaf]: letter } } });
  }

  setDt(dt: number) {
    this.set({ dt });
  }

  /** What a query, a function or an error was last set to. */
  answerOf(name: string): string {
    const { ticks, pending } = this.state;
    return (
      pending.values[name] ?? ticks.findLast(({ inputs }) => name in inputs.values)?.inputs.values[name] ?? ""
    );
  }

  setValue(name: string, text: string, refuse: (reason: string) => void) {
    return this.update(async () => {
      const { ticks, pending } = this.state;
      await this.ask(ticks, { ...pending, values: { ...pending.values, [name]: text } });
      if (ticks.length === 0) this.initial = this.state.pending.values;
    }, refuse);
  }

  /** With `stop`, the host stops the tree: this step and those that follow, until it is quiet. */
  step(stop = false) {
    return this.update(async () => {
      const { ticks, pending, dt, shown, broken } = this.state;
      if (broken) {
        this.replay(broken.finding, broken.index + 1);
        return;
      }
      if (!shown) return;
      const before = switchesAfter(ticks);
      const changed = (row: keyof Switches) => {
        const leaves = Object.keys(shown.report.leaves).filter((leaf) => this.choices(row, leaf) !== "");
        const now = leaves.map((leaf) => [leaf, this.letterOf(row, leaf)] as const);
        return Object.fromEntries(now.filter(([leaf, letter]) => before[row][leaf] !== letter));
      };
      const inputs = { ...pending, results: changed("results"), windDowns: changed("windDowns") };
      await this.ask([...ticks, { inputs, dt, stop }], NO_INPUTS);
      const last = this.state.shown?.report.last;
      if (last?.stop && last.status !== "R") this.set({ playing: false });
    });
  }

  /** Puts everything as it was on the tick before. Before the first, that is how the run was set up. */
  back() {
    this.set({ playing: false });
    void this.update(async () => {
      const { ticks, broken } = this.state;
      if (broken) {
        this.replay(broken.finding, broken.index - 1);
        return;
      }
      if (ticks.length === 0) return;
      const earlier = ticks.slice(0, -1);
      await this.ask(earlier, earlier.length > 0 ? NO_INPUTS : { values: ticks[0]?.inputs.values ?? {} });
      this.set({ switches: switchesAfter(earlier.length > 0 ? earlier : ticks) });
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
