// One view of one agent, for as long as the program keeps it.

import type { News, Opened, Picture, Seek, Span, TreeMessage } from "./protocol";
import { ask, tell } from "./server";
import { Tail, type Shown } from "./Tail";
import { readTree } from "./tree";

/** A tick's number and time, by which the same moment is found for another agent. */
export interface Point {
  tick: number;
  micros?: number;
}

export const pointOf = ({ tick, seconds }: Picture): Point => ({ tick, micros: Math.round(seconds * 1e6) });

export class Connection {
  readonly tail = new Tail();
  news?: News;
  /** While it does not, only the tail can be looked at. */
  answers = true;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly opened: Opened,
    private readonly recorded: boolean,
  ) {}

  get span(): Span | undefined {
    return this.answers || this.recorded ? this.news : this.tail.span();
  }

  async refresh() {
    const newest = this.tail.newest?.picture;
    const since = this.recorded ? undefined : (newest?.frame ?? -1) + 1;
    this.news = await ask<News>("news", { view: this.opened.view, since, tree: newest?.tree });
    this.tail.add(this.news.latest ?? []);
  }

  /** `shown` is what is on the screen now. */
  async find(where: Point | { frame: number; seek?: Seek }, shown?: Shown): Promise<Shown | undefined> {
    const { view } = this.opened;
    try {
      if (!this.answers) throw new Error("the program does not answer");
      const picture = await ask<Picture>("picture", { view, ...where });
      const known = [shown, this.tail.newest].find((known) => known?.picture.tree === picture.tree);
      const tree = known?.tree ?? readTree(await ask<TreeMessage>("tree", { view, since: picture.tree }));
      return { picture, tree };
    } catch {
      return "frame" in where
        ? this.tail.find(where.frame, shown?.picture.frame ?? 0, where.seek)
        : undefined;
    }
  }

  /** Sends a request after all the earlier ones. */
  send(path: string, parameters: Record<string, string | number | null> = {}): Promise<unknown> {
    const sent = this.queue.then(() => tell(path, { view: this.opened.view, ...parameters }));
    // Whoever cares for the outcome waits for `sent`.
    this.queue = sent.catch(() => undefined);
    return sent;
  }
}
