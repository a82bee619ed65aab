// One agent's stream, and the place in its history that is shown.

import { ask, type News, type Picture, type Span, type TreeMessage } from "./protocol";
import { readTree, type Tree } from "./tree";

const RETRY_MS = 1000;

export interface ViewState {
  lost: boolean;
  /** Whether the newest frame is shown as it comes. */
  following: boolean;
  span?: Span;
  shown?: { picture: Picture; tree: Tree };
  /** The frame that was last asked for, which `shown` may lag behind. */
  cursor: number;
}

/** Gives a picture. A newer wish replaces one that has not been started, so a slow page never falls behind. */
type Wish = (view: string) => Picture | Promise<Picture>;

export class AgentView {
  state: ViewState = { lost: false, following: true, cursor: 0 };
  private view = "";
  private wish?: Wish;
  private busy = false;
  private orders: Promise<unknown> = Promise.resolve();
  private notify?: () => void;

  constructor(
    private readonly agent: number,
    private readonly recorded: boolean,
  ) {}

  /** The agent is watched for as long as this subscription lasts. */
  readonly subscribe = (notify: () => void) => {
    this.notify = notify;
    let source: EventSource;
    let retry: number | undefined;
    const connect = () => {
      source = new EventSource(`api/watch?agent=${this.agent}`);
      source.addEventListener("view", ({ data }: MessageEvent<string>) =>
        this.begin(JSON.parse(data) as string),
      );
      source.addEventListener("news", ({ data }: MessageEvent<string>) =>
        this.hear(JSON.parse(data) as News),
      );
      source.onerror = () => {
        source.close();
        this.set({ lost: true });
        retry = window.setTimeout(connect, RETRY_MS);
      };
    };
    connect();
    return () => {
      source.close();
      clearTimeout(retry);
    };
  };

  readonly snapshot = () => this.state;

  pause() {
    this.hold(true);
    this.wish = undefined;
  }

  follow() {
    this.hold(false);
  }

  /** Pauses at a frame, or at the nearest change before or after it. */
  go(frame: number, seek?: "back" | "on") {
    const { span } = this.state;
    if (!span) return;
    this.hold(true);
    const cursor = Math.max(Math.min(frame, span.end - 1), span.first);
    this.set({ cursor });
    this.want((view) => ask(`picture?view=${view}&frame=${cursor}${seek ? `&seek=${seek}` : ""}`));
  }

  private begin(view: string) {
    this.view = view;
    this.wish = undefined;
    this.set({ lost: false, following: !this.recorded, span: undefined, shown: undefined, cursor: 0 });
  }

  private hear({ newest, ...span }: News) {
    const isFirst = !this.state.span;
    this.set({ span });
    if (this.recorded && isFirst) this.go(span.first);
    else if (newest && this.state.following) this.want(() => newest);
  }

  private hold(held: boolean) {
    if (this.state.following !== held) return;
    this.set({ following: !held });
    const order = `${held ? "pause" : "resume"}?view=${this.view}`;
    // It fails only when the stream has closed, which the stream reports.
    this.orders = this.orders.then(() => ask(order, "POST")).catch(() => undefined);
  }

  private want(wish: Wish) {
    this.wish = wish;
    if (!this.busy) void this.grantWishes();
  }

  private async grantWishes() {
    this.busy = true;
    for (let wish; (wish = this.takeWish());) {
      // As above; or the frame has been dropped, and the next wish will be for one that is kept.
      await this.grant(wish).catch(() => undefined);
      await new Promise((painted) => requestAnimationFrame(painted));
    }
    this.busy = false;
  }

  private takeWish() {
    const { wish } = this;
    this.wish = undefined;
    return wish;
  }

  private async grant(wish: Wish) {
    const { view, state } = this;
    const picture = await wish(view);
    const tree =
      state.shown?.picture.tree === picture.tree
        ? state.shown.tree
        : readTree(await ask<TreeMessage>(`tree?view=${view}&since=${picture.tree}`));
    if (view !== this.view) return;
    const cursor = this.wish && !this.state.following ? this.state.cursor : picture.frame;
    this.set({ shown: { picture, tree }, cursor });
  }

  private set(change: Partial<ViewState>) {
    this.state = { ...this.state, ...change };
    this.notify?.();
  }
}
