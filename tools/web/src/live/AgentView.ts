// Following one agent through restarts of its program, and the place in its history that is shown.

import { handOver, takeOver, type Target } from "./address";
import { Connection, type Point } from "./Connection";
import { isForcing, read, toggled, written, type Order } from "./orders";
import type { News, Opened, Seek, Span } from "./protocol";
import { ifSlow, Refusal, tell } from "./server";
import type { Shown } from "./Tail";

const BRISK_MS = 50;
const IDLE_MS = 500;

export interface ViewState {
  /** `missing` if the program answers, and has no such agent. */
  link: "opening" | "open" | "missing" | "lost";
  opened?: Opened;
  news?: News;
  /** For how long no frame has come. */
  quietSeconds: number;
  /** Whether there are frames from before the program was started again, and whether those are being shown. */
  earlier?: "kept" | "shown";
  /** Whether the newest frame is shown as it comes. */
  following: boolean;
  span?: Span;
  shown?: Shown;
  /** The frame that was last asked for, which `shown` may lag behind. */
  cursor: number;
  /** The point that it was opened at, until another frame is asked for. Its own tick may be a little earlier. */
  origin?: Point;
  orders: Order[];
}

/** Gives a picture. A newer wish replaces one that has not been started, so a slow page never falls behind. */
type Wish = (connection: Connection) => Promise<Shown | undefined>;

export class AgentView {
  state: ViewState;
  /** Undefined once the program has forgotten it. */
  private current?: Connection;
  private earlier?: Connection;
  private looking?: Connection;
  private start?: Point;
  private lastFrameAt = performance.now();
  private handedOrders?: Record<string, string>;
  private sentOrders = "";
  private wish?: Wish;
  private busy = false;
  private notify?: () => void;

  constructor(
    private target: Target,
    readonly recorded: boolean,
  ) {
    this.state = { link: "opening", quietSeconds: 0, following: !recorded, cursor: 0, orders: [] };
    this.start = target.point ?? (recorded ? { tick: 0 } : undefined);
  }

  /** The agent is watched for as long as this subscription lasts. */
  readonly subscribe = (notify: () => void) => {
    this.notify = notify;
    const handover = takeOver(this.target);
    this.handedOrders = handover?.orders;
    if (handover) void this.begin(handover.opened).send(this.start ? "pause" : "resume");
    const stop = new AbortController();
    addEventListener("pagehide", () => this.leave(), { signal: stop.signal });
    void this.poll(stop.signal);
    return () => stop.abort();
  };

  readonly snapshot = () => this.state;

  pause() {
    this.hold(true);
    this.wish = undefined;
  }

  follow() {
    this.hold(false);
    this.lookAt(this.current ?? this.looking);
  }

  showEarlier() {
    this.follow();
    this.lookAt(this.earlier);
    this.hold(true);
  }

  /** Pauses at a frame, or at the nearest change or halt before or after it. */
  go(frame: number, seek?: Seek) {
    const { span } = this.state;
    if (!span) return;
    this.hold(true);
    const cursor = Math.max(Math.min(frame, span.end - 1), span.first);
    this.set({ cursor, origin: undefined });
    this.want((connection) => connection.find({ frame: cursor, seek }, this.state.shown));
  }

  /** Tells the agent itself what to do, and goes to where that will show. It fails with the program's reason. */
  async command(
    name: "pause" | "continue" | "step" | "set",
    parameters?: Record<string, string | number | null>,
  ) {
    this.follow();
    await this.current?.send(`control/${name}`, parameters);
  }

  toggle(order: Order) {
    this.set({ orders: toggled(this.state.orders, order) });
    this.sendOrders();
  }

  clearOrders() {
    this.set({ orders: [] });
    this.sendOrders();
  }

  private async poll(signal: AbortSignal) {
    while (!signal.aborted) {
      const wait = await ifSlow(this.refresh(), () => this.lose()).catch((error: unknown) => {
        if (!(error instanceof Refusal)) this.lose();
        else if (this.current) return this.end(this.current);
        else this.set({ link: "missing" });
        return IDLE_MS;
      });
      await new Promise((wake) => setTimeout(wake, wait));
    }
    void this.current?.send("close");
  }

  /** Gives how long to wait before the next time. */
  private async refresh() {
    const { name, namesakes, agent, run } = this.target;
    const current = this.current ?? this.begin(await tell<Opened>("open", { name, namesakes, agent, run }));
    const before = current.news;
    await current.refresh();
    current.answers = true;
    const { news, tail } = current;
    if (news?.end !== before?.end || news?.vitals.paused || news?.vitals.asleep || news?.isFull)
      this.lastFrameAt = performance.now();
    this.set({ link: "open", news, quietSeconds: Math.floor((performance.now() - this.lastFrameAt) / 1000) });
    if (this.start) await this.goToStart(current, this.start);
    if (tail.newest && this.state.following) this.lookAt(current);
    this.sendOrders();
    // An ending program waits to be asked once more.
    return !this.recorded && (news?.open || before?.open !== false) ? BRISK_MS : IDLE_MS;
  }

  private begin(opened: Opened) {
    this.target = { name: this.target.name, ...opened };
    this.current = new Connection(opened, this.recorded);
    this.sentOrders = "";
    if (this.recorded || !this.looking) this.looking = this.current;
    // A result that was forced on one run of a robot should not surprise the next.
    this.set({ opened, orders: this.state.orders.filter((order) => !isForcing(order)) });
    return this.current;
  }

  /** A running program's history starts when it is first watched, so it may lack the tick. */
  private async goToStart(connection: Connection, point: Point) {
    this.start = undefined;
    this.looking = connection;
    const shown = await connection.find(point);
    if (!shown || !(this.recorded || shown.picture.tick === point.tick))
      return void connection.send("resume");
    this.hold(true);
    this.set({ shown, cursor: shown.picture.frame, origin: point.micros === undefined ? undefined : point });
  }

  private lose() {
    if (this.current) this.current.answers = false;
    this.set({ link: "lost" });
  }

  private end(connection: Connection) {
    connection.answers = false;
    this.current = this.handedOrders = undefined;
    if (connection.tail.newest) this.earlier = connection;
    if (this.recorded) this.start ??= { tick: this.state.shown?.picture.tick ?? 0 };
    this.set({ link: "opening", news: undefined });
    return 0;
  }

  private leave() {
    if (!this.current) return;
    const { opened, tail } = this.current;
    handOver({
      name: this.target.name,
      opened,
      orders: tail.newest && written(this.state.orders, tail.newest.tree),
    });
    tell("leave", { view: opened.view }).catch(() => undefined);
  }

  /** The program needs them again whenever its tree changes, since they name nodes by id. */
  private sendOrders() {
    const tree = this.current?.tail.newest?.tree;
    if (!tree) return;
    if (this.handedOrders) this.set({ orders: read(this.handedOrders, tree) });
    this.handedOrders = undefined;
    const orders = written(this.state.orders, tree);
    const text = this.state.orders.length > 0 ? JSON.stringify(orders) : "";
    if (text === this.sentOrders) return;
    this.sentOrders = text;
    this.current?.send("control/orders", orders).catch((error: unknown) => {
      if (!(error instanceof Refusal)) this.sentOrders = "lost on the way";
    });
  }

  /** Shows its newest frame. */
  private lookAt(connection?: Connection) {
    const shown = connection?.tail.newest;
    this.looking = connection;
    this.wish = undefined;
    this.set(shown ? { shown, cursor: shown.picture.frame } : {});
  }

  private hold(held: boolean) {
    if (this.state.following !== held) return;
    this.set({ following: !held });
    if (this.looking?.answers) void this.looking.send(held ? "pause" : "resume");
  }

  private want(wish: Wish) {
    this.wish = wish;
    if (!this.busy) void this.grantWishes();
  }

  private async grantWishes() {
    this.busy = true;
    for (let wish; this.looking && (wish = this.takeWish());) {
      const { looking } = this;
      const shown = await wish(looking);
      if (shown && looking === this.looking && !this.state.following)
        this.set({ shown, cursor: this.wish ? this.state.cursor : shown.picture.frame });
      await new Promise((painted) => requestAnimationFrame(painted));
    }
    this.busy = false;
  }

  private takeWish() {
    const { wish } = this;
    this.wish = undefined;
    return wish;
  }

  private set(change: Partial<ViewState>) {
    const { current, earlier, looking } = this;
    const past = earlier && current?.tail.newest ? (looking === current ? "kept" : "shown") : undefined;
    this.state = { ...this.state, span: looking?.span, earlier: past, ...change };
    this.notify?.();
  }
}
