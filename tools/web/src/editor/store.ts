import { useSyncExternalStore } from "react";

/** State that lives outside React, because requests and CodeMirror change it too. */
export class Store<State> {
  private readonly listeners = new Set<() => void>();

  constructor(public state: State) {}

  protected set(changes: Partial<State>) {
    this.state = { ...this.state, ...changes };
    this.listeners.forEach((listener) => listener());
  }

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };
}

export const useStore = <State>(store: Store<State>) =>
  useSyncExternalStore(store.subscribe, () => store.state);
