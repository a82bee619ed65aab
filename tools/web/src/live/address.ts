// What is being looked at, in the URL, and what a reload of the page hands on besides.

import type { Point } from "./Connection";
import type { Opened } from "./protocol";

/** An agent to show. Its id is good for one run of the program, and its name for any. */
export interface Target {
  name: string;
  namesakes?: number;
  agent?: number;
  run?: number | null;
  /** Where to start. */
  point?: Point;
}

const fragment = () => new URLSearchParams(location.hash.slice(1));

export function readAddress(): Target | undefined {
  const parts = fragment();
  const whole = (name: string) =>
    /^\d{1,15}$/.test(parts.get(name) ?? "") ? Number(parts.get(name)) : undefined;
  const [name, tick] = [parts.get("agent"), whole("tick")];
  if (name === null) return undefined;
  return { name, namesakes: whole("namesakes"), point: tick === undefined ? undefined : { tick } };
}

export function writeAddress(agent: string, namesakes: number, tick?: number) {
  const parts = fragment();
  for (const [name, value] of Object.entries({ agent, namesakes: namesakes || undefined, tick })) {
    if (value === undefined) parts.delete(name);
    else parts.set(name, String(value));
  }
  const hash = `#${parts.toString()}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
}

/** The view that a page had open, which the program keeps for a moment, with its history. */
export interface Handover {
  name: string;
  opened: Opened;
  orders?: Record<string, string>;
}

const KEY = "bracetree.1.view";

export function handOver(handover: Handover) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(handover));
  } catch {
    // Storage is forbidden, and the next page opens a view of its own.
  }
}

/** It is given once, so that a copy of the tab does not share the view. */
export function takeOver({ name, namesakes = 0 }: Target): Handover | undefined {
  try {
    const handover = JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Handover | null;
    sessionStorage.removeItem(KEY);
    return handover?.name === name && handover.opened.namesakes === namesakes ? handover : undefined;
  } catch {
    return undefined;
  }
}
