// The latest frames of an agent. The page keeps them, so that they outlast a crash of the program.

import type { Picture, Seek, Span, Update } from "./protocol";
import { readTree, type Tree } from "./tree";

const MOST_FRAMES = 1000;
/** Of marks and values in all. A large tree gets fewer frames. */
const MOST_ITEMS = 2_000_000;

export interface Shown {
  picture: Picture;
  tree: Tree;
}

const hasHalt = ({ marks, frame }: Picture) => marks.some(({ halt }) => halt?.frame === frame);

export class Tail {
  /** In order. Some are missing if the agent ticks faster than the page is told. */
  private frames: Shown[] = [];
  private summary?: Span;

  get newest() {
    return this.frames.at(-1);
  }

  add(updates: Update[]) {
    const [first] = updates;
    if (!first) return;
    let last = this.newest;
    this.frames = this.frames.filter(({ picture }) => picture.frame < first.picture.frame);
    for (const { whole, tree: message, picture } of updates) {
      const tree = message ? readTree(message) : last?.tree;
      if (!tree) continue;
      if (!whole && last) {
        const marks = new Map([...last.picture.marks, ...picture.marks].map((mark) => [mark.node, mark]));
        picture.marks = [...marks.values()].sort((a, b) => a.node - b.node);
      }
      this.frames.push((last = { picture, tree }));
    }
    const items = (last?.picture.marks.length ?? 0) + first.picture.values.length * 10;
    this.frames = this.frames.slice(-Math.min(MOST_FRAMES, Math.ceil(MOST_ITEMS / items)));
    this.summary = undefined;
  }

  span(): Span | undefined {
    const [first, last] = [this.frames[0]?.picture.frame, this.newest?.picture.frame];
    if (first === undefined || last === undefined) return undefined;
    if (this.summary) return this.summary;
    const count = last + 1 - first;
    const strip = Array<string>(Math.min(count, 400)).fill(" ");
    const [halts, gaps] = [new Set<number>(), new Set<number>()];
    for (const [index, { picture }] of this.frames.entries()) {
      const place = Math.floor(((picture.frame - first) * strip.length) / count);
      if (picture.status === "failure") strip[place] = "f";
      else if (picture.isChange && strip[place] === " ") strip[place] = "c";
      if (hasHalt(picture)) halts.add(place);
      if (this.missedBefore(index) > 0) gaps.add(place);
    }
    const marks = { strip: strip.join(""), halts: [...halts], gaps: [...gaps] };
    return (this.summary = { first, end: last + 1, open: false, ...marks });
  }

  /** As the program finds a frame. One that is missing is passed over, away from the frame `from`. */
  find(frame: number, from: number, seek?: Seek): Shown | undefined {
    const wanted = ({ picture }: Shown) =>
      seek === undefined || (seek.endsWith("halt") ? hasHalt(picture) : picture.isChange);
    const isBack = seek === undefined ? frame < from : seek === "back" || seek === "last-halt";
    const limit = seek === undefined ? frame : isBack ? frame - 1 : frame + 1;
    let index = isBack
      ? this.frames.findLastIndex((shown) => shown.picture.frame <= limit && wanted(shown))
      : this.frames.findIndex((shown) => shown.picture.frame >= limit && wanted(shown));
    if (index < 0 && seek?.endsWith("halt")) return this.find(frame, from);
    if (index < 0) index = isBack ? 0 : this.frames.length - 1;
    const found = this.frames[index];
    return found && { ...found, picture: { ...found.picture, missed: this.missedBefore(index) } };
  }

  private missedBefore(index: number) {
    const [before, picture] = [this.frames[index - 1]?.picture, this.frames[index]?.picture];
    return before && picture ? picture.missed + picture.frame - before.frame - 1 : 0;
  }
}
