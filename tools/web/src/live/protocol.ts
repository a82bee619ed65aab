// What the server sends. bt-live/src/view/messages.rs writes it.

import type { Status } from "../graph/graph";

export interface Agent {
  id: number;
  name: string;
  /** Empty until its first tick. */
  tree: string;
  /** `halted` also before its first tick. */
  status: Status;
}

export interface Roster {
  title: string;
  /** In milliseconds since 1970. A tick's seconds count from here. */
  started: number | null;
  /** Null for a running program. */
  ending: "Finished" | "Full" | "Rotated" | "CutOff" | null;
  total: number;
  /** How many match the search, of which `agents` are one page. */
  found: number;
  agents: Agent[];
}

export const AGENTS_A_PAGE = 100;

export interface TreeMessage {
  name: string;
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
  /** `call` is the call of the subtree that one belongs to. */
  variables: { call: number | null; name: string }[];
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
}

/** A node's last result, and its last failure. */
export interface Mark extends Moment {
  node: number;
  status: Status;
  failure: Failure | null;
}

export interface Picture extends Moment {
  seconds: number;
  status: Status;
  /** The frame in which the agent changed to this tree, which names the tree. */
  tree: number;
  /** In order of id. */
  marks: Mark[];
  /** One for each of the tree's variables; null if it is unset. */
  values: (string | null)[];
}

/** The frames that can be looked at. */
export interface Span {
  first: number;
  end: number;
  /** Whether more may come. */
  open: boolean;
  /** A letter for each equal stretch: `f` if the tree failed in it, `c` if other nodes were left running. */
  strip: string;
}

export interface News extends Span {
  /** Null while paused. */
  newest: Picture | null;
}

export async function ask<T>(path: string, method = "GET"): Promise<T> {
  const reply = await fetch(`api/${path}`, { method });
  if (!reply.ok) throw new Error(await reply.text());
  return (await reply.json()) as T;
}
