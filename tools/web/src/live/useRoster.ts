import { useEffect, useState } from "react";
import type { Point } from "./Connection";
import type { Roster } from "./protocol";
import { ask, ifSlow } from "./server";

const REFRESH_MS = 1000;

export interface Query {
  search: string;
  skip: number;
}

/**
 * One page of the agents that match a search, kept fresh. A recording's are as they were `at` a point.
 * `lost` while the server does not answer.
 */
export function useRoster({ search, skip }: Query, at?: Point) {
  const [roster, setRoster] = useState<Roster>();
  const [lost, setLost] = useState(false);
  const { tick, micros } = at ?? {};
  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    const refresh = async () => {
      const answer = ask<Roster>("agents", { search, skip, tick, micros });
      const fresh = await ifSlow(answer, () => wanted && setLost(true)).catch(() => null);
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
  }, [search, skip, tick, micros]);
  return { roster, lost };
}
