// What the toolbar, the keys and the mouse can do, each as an edit or a change of selection.

import type { Point } from "../graph/graph";
import type { Layout } from "../graph/layout";
import { keyLabel } from "../ui/shortcuts";
import type { Edit, Refactoring, Target, Template } from "./api";
import { siblingsOf, type Item, type Outline } from "./outline";
import { freePoint, spotBy, type PinSpot, type Spot } from "./placement";
import type { Session } from "./Session";

const rounded = ({ x, y }: Point) => ({ x: Math.round(x), y: Math.round(y) });

/** What was last copied here, for browsers that keep the clipboard from the page. */
let copied: { text: string; last?: string } = { text: "" };

export class Commands {
  constructor(
    private readonly session: Session,
    private readonly layout: Layout,
  ) {}

  private get canvas() {
    return this.session.state.outline.canvas(this.session.state.tree);
  }

  private edit(describe: (outline: Outline) => Edit | Refactoring | undefined) {
    const file = this.canvas?.file;
    if (file) this.session.notify(`This tree is in ${file}; open that file to change it`);
    else void this.session.edit(describe);
  }

  private target(outline: Outline, spot: PinSpot | { at: Point }): Target | undefined {
    if ("at" in spot) return this.canvas && { tree: this.canvas.name, at: rounded(spot.at) };
    const parent = outline.get(spot.parent);
    const index = spot.index ?? parent?.pins[spot.pin]?.children.length ?? 0;
    return parent && { parent: parent.id, pin: spot.pin, index, displaced: rounded(freePoint(this.layout)) };
  }

  /** Without a spot, the nodes go to the selected node or link, or else to the root. */
  add({ text, takesChildren }: Pick<Template, "text" | "takesChildren">, wanted?: Spot) {
    this.edit((outline) => {
      const spot = wanted ?? this.usualSpot(outline);
      const below = "above" in spot && takesChildren ? outline.get(spot.above) : undefined;
      return below ? { do: "wrap", node: below.id, text } : this.insertion(outline, "insert", text, spot);
    });
  }

  private insertion(outline: Outline, how: "insert" | "paste", text: string, spot: Spot): Edit | undefined {
    const parent = "above" in spot ? outline.get(spot.above)?.parent : undefined;
    const place = "above" in spot ? parent && { ...parent, parent: parent.item.key } : spot;
    const to = place && this.target(outline, place);
    return to && { do: how, text, to };
  }

  private usualSpot(outline: Outline): Spot {
    const { link } = this.session.state;
    if (link !== undefined) return { above: link };
    const item = this.session.selection.at(-1) ?? outline.items[this.canvas?.root ?? -1];
    return (item && spotBy(outline, item)) ?? { at: freePoint(this.layout) };
  }

  move(keys: string[], spot: PinSpot | { at: Point }) {
    this.edit((outline) => {
      const to = this.target(outline, spot);
      return to && { do: "move", nodes: outline.all(keys).map((item) => item.id), to };
    });
  }

  disconnect(key: string) {
    this.move([key], { at: freePoint(this.layout) });
  }

  /** Deletes the selected nodes, or cuts the selected link. */
  remove(how: "delete" | "cut" = "delete") {
    const { link } = this.session.state;
    if (link !== undefined) {
      this.disconnect(link);
      return;
    }
    this.edit(() => {
      const nodes = this.session.selection.filter(({ kind }) => kind !== "root").map((item) => item.id);
      return nodes.length > 0 ? { do: how, nodes } : undefined;
    });
  }

  /** Moves the selected node one place earlier or later. */
  shift(by: -1 | 1) {
    this.edit((outline) => {
      const [item] = this.session.selection;
      if (!item?.parent || siblingsOf(item)[item.parent.index + by] === undefined) return undefined;
      const { item: parent, pin, index } = item.parent;
      const to = this.target(outline, { parent: parent.key, pin, index: by < 0 ? index - 1 : index + 2 });
      return to && { do: "move", nodes: [item.id], to };
    });
  }

  async copy() {
    const text = await this.session.copy();
    if (!text) return false;
    copied = { text, last: this.session.selection.at(-1)?.key };
    await navigator.clipboard.writeText(text).catch(() => undefined);
    return true;
  }

  async cut() {
    if (await this.copy()) this.remove("cut");
  }

  /** Onto what was just copied, a paste goes after it and not inside it. */
  paste(given: string) {
    this.edit((outline) => {
      const text = given.trim() ? given : copied.text;
      const last = this.session.selection.at(-1);
      const isOriginal = last && last.key === copied.last && text.replaceAll("\r", "") === copied.text;
      return this.insertion(outline, "paste", text, isOriginal ? this.after(last) : this.usualSpot(outline));
    });
  }

  /** For a button, which gets no paste event. The browser may ask first. */
  async pasteClipboard() {
    const read = async () => navigator.clipboard.readText();
    const text = await read().catch(() => copied.text);
    if (text.trim() || copied.text) this.paste(text);
    else this.session.notify(`There is nothing to paste, or the browser allows only ${keyLabel("Mod+V")}`);
  }

  async duplicate() {
    const text = await this.session.copy();
    const last = this.session.selection.at(-1);
    if (text && last) this.add({ text, takesChildren: false }, this.after(last));
  }

  /** The place after a node, or if there is no room there a free point. */
  private after(item: Item): Spot {
    const { parent } = item;
    const fits = parent && siblingsOf(item).length < (parent.item.pins[parent.pin]?.capacity ?? Infinity);
    return fits
      ? { parent: parent.item.key, pin: parent.pin, index: parent.index + 1 }
      : { at: freePoint(this.layout) };
  }

  inline() {
    this.edit(() => this.session.selection.map(({ id }) => ({ do: "inlineSubtree" as const, node: id }))[0]);
  }

  /** Opens a subtree, or folds any other node. */
  open(item: Item | undefined) {
    const { outline, trail } = this.session.state;
    const tree = item?.kind === "subtree" ? outline.templateOf(item)?.name : undefined;
    if (tree !== undefined) this.session.openTree(tree, [...trail, item?.canvas?.name ?? ""]);
    else if (item && item.kind !== "root" && item.pins.some((pin) => pin.children.length > 0))
      this.session.fold(item.key);
  }

  /** Selects the neighbour that an arrow key points at. */
  walk(dx: number, dy: number) {
    const { outline } = this.session.state;
    const [deeper, later] = this.layout.direction === "right" ? [dx, dy] : [dy, dx];
    const [item] = this.session.selection;
    const children = (parent?: Item) => outline.at(parent?.pins.flatMap((pin) => pin.children) ?? []);
    const siblings = children(item?.parent?.item);
    let next = outline.items[this.canvas?.root ?? -1];
    if (item && deeper !== 0) next = deeper > 0 ? children(item)[0] : item.parent?.item;
    else if (item) next = siblings[siblings.indexOf(item) + later];
    if (next) this.session.select([next]);
  }
}
