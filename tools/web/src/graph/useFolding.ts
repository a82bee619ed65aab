import { useCallback, useState } from "react";

/** The folded nodes, and a function that folds or unfolds one. */
export function useFolding() {
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const toggle = useCallback((id: string) => setFolded((before) => toggled(before, id)), []);
  return [folded, toggle] as const;
}

export function toggled(ids: ReadonlySet<string>, id: string): Set<string> {
  const next = new Set(ids);
  if (!next.delete(id)) next.add(id);
  return next;
}
