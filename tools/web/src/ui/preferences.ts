import { useState } from "react";

const PREFIX = "bracetree.1.";

/** What `store` left under a name, if storage is allowed. */
export function stored(name: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** The values whose names start with `start`. */
export function storedUnder(start: string): unknown[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => stored(key.slice(PREFIX.length)));
  } catch {
    return [];
  }
}

/** Keeps a value in the browser, or forgets it if it is null. */
export function store(name: string, value: unknown) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Storage is full or forbidden. The page works without it.
  }
}

/** State that outlasts the page. */
export function usePreference<T extends string | number | boolean>(name: string, initial: T) {
  const [value, setValue] = useState(() => {
    const kept = stored(name);
    return typeof kept === typeof initial ? (kept as T) : initial;
  });
  const set = (next: T) => {
    store(name, next);
    setValue(next);
  };
  return [value, set] as const;
}
