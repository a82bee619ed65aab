// What has been typed into a node's fields and is not in the text: not yet, or because it was refused.

import { Store } from "./store";

export interface Typed {
  text: string;
  refusal?: string;
}

export interface Entry extends Typed {
  /** The key and the title of its node. */
  key: string;
  title: string;
  label: string;
}

export class Entries extends Store<{ all: Entry[] }> {
  constructor() {
    super({ all: [] });
  }

  /** Replaces what a field holds, or without `typed` forgets it. */
  put({ key, title, label }: Omit<Entry, keyof Typed>, typed?: Typed) {
    const rest = this.state.all.filter((other) => other.key !== key || other.label !== label);
    this.set({ all: typed ? [...rest, { ...typed, key, title, label }] : rest });
  }
}
