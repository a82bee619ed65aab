// What the server sends. bt-live/src/view/messages.rs and pictures.rs write it.

import type { Status } from "../graph/graph";

export interface Agent {
  id: number;
  name: string;
  /** Empty until its first tick. */
  tree: string;
  /** `halted` also before its first tick. */
  status: Status | "paused";
}

export interface Roster {
  title: string;
  /** In milliseconds since 1970. A tick's seconds count from here. */
  started: number | null;
  /** Null for a running program. */
  ending: "Finished" | "Full" | "Rotated" | "CutOff" | null;
  /** Null unless the program allows control, and false if this page lacks the secret. */
  mayControl: boolean | null;
  /** The message of each edit that the program has refused. */
  refusals: string[];
  total: number;
  /** How many match the search, of which `agents` are one page. */
  found: number;
  agents: Agent[];
}

export const AGENTS_A_PAGE = 100;

export interface TreeMessage {
  name: string;
  fingerprint: string;
  texts: string[];
  /** In order of id. Texts are places in `texts`. */
  nodes: [
    parent: number | null,
    kind: string,
    title: number,
    bindings: number,
    label: number,
    role: number,
    file: number,
    line: number,
    column: number,
  ][];
  /** `call` is the call of the subtree that one belongs to. It has a `type` if it can be set. */
  variables: { call: number | null; name: string; type: string | null }[];
}

/** A frame is a tick or a halt, counted from the first that this page was sent. */
export interface Moment {
  frame: number;
  tick: number;
}

export interface Failure extends Moment {
  /** The node that decided it: the one that failed, or one beneath that. */
  origin: number;
  originStatus: Status;
  cause: string | null;
  /** Whether what failed was the origin's wind-down. */
  wasStopping: boolean;
}

export interface Halt extends Moment {
  /** The node that issued it, or null for the host. */
  by: number | null;
  /** The guard or sibling whose result made it do so. */
  child: number | null;
  /** What follows the word "halted". */
  cause: string;
  /** Whether the stop that followed has failed. */
  stuck: boolean;
}

/** A node's last result, its last failure and its last halt. */
export interface Mark extends Moment {
  node: number;
  status: Status;
  failure: Failure | null;
  halt: Halt | null;
}

export interface Picture extends Moment {
  seconds: number;
  status: Status;
  /** The frame in which the agent changed to this tree, which names the tree. */
  tree: number;
  /** Whether nodes were halted in the frame before that one, to make way for this tree. */
  editHalted: boolean;
  /** How many ticks just before it are missing. */
  missed: number;
  /** Whether other nodes were left running than before, or any was halted. */
  isChange: boolean;
  /** Null unless it was a poll. `when` may be a time on the agent's clock, in seconds; `node` is what needs it. */
  due: { when: "now" | "woken" | number; node: number | null } | null;
  /** In order of id. */
  marks: Mark[];
  /** One for each of the tree's variables; null if it is unset. */
  values: (string | null)[];
  /** The variables that differ from the frame before, with what they were. */
  changes: [variable: number, before: string][];
}

/** The frames that can be looked at. */
export interface Span {
  first: number;
  end: number;
  /** Whether more may come. */
  open: boolean;
  /** A letter for each equal stretch: `f` if the tree failed in it, `c` if other nodes were left running. */
  strip: string;
  /** The stretches in which a node was halted, and those in which ticks are missing. */
  halts: number[];
  gaps: number[];
}

export interface Update {
  /** Whether the picture has every mark, and not only those that differ from the last update's. */
  whole: boolean;
  /** Given when it is new. */
  tree: TreeMessage | null;
  picture: Picture;
}

export type Trigger = "start" | "end" | "halt";

export interface Vitals {
  secondsInTick: number;
  paused: boolean;
  asleep: boolean;
  /** The breakpoint that paused it. */
  hit: { node: number; trigger: Trigger } | null;
  /** What will be set before its next tick. */
  settings: { call: number | null; name: string; text: string }[];
}

export interface News extends Span {
  /** Whether the history takes no more ticks until the page goes live. */
  isFull: boolean;
  vitals: Vitals;
  latest: Update[] | null;
}

export interface Opened {
  view: string;
  agent: number;
  /** How many agents before it have its name. */
  namesakes: number;
  /** The roster's `started`. */
  run: number | null;
}

export type Seek = "back" | "on" | "last-halt" | "next-halt";
