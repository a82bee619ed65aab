import { useEffect, useState } from "react";
import { ask, type Roster } from "./protocol";

const REFRESH_MS = 1000;

/** One page of the agents that match a search, kept fresh. `lost` while the server does not answer. */
export function useRoster(search: string, skip: number) {
  const [roster, setRoster] = useState<Roster>();
  const [lost, setLost] = useState(false);
  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    const refresh = async () => {
      const fresh = await ask<Roster>(`agents?search=${encodeURIComponent(search)}&skip=${skip}`).catch(
        () => null,
      );
      if (!wanted) return;
      setLost(!fresh);
      if (fresh) setRoster(fresh);
      timer = window.setTimeout(() => void refresh(), REFRESH_MS);
    };
    void refresh();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [search, skip]);
  return { roster, lost };
}
