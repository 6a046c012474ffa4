import { isList, isSameData } from '../data/checks.js';
import type { Id } from '../model/game.js';
import type { BattleView } from '../model/views.js';
import { Asks, refusing, type Reply } from './asks.js';
import { Line, textOf } from './line.js';
import { readMenu, twinOf, type Menu } from './menu.js';
import { freeze } from './patch.js';
import {
  isLater,
  PROTOCOL,
  type Ask,
  type FromSeat,
  type FromTable,
  type News,
  type Stamp,
  type Standing,
} from './protocol.js';
import { sceneOf, Show, type Scene } from './show.js';
import { Subscribers } from './subscribers.js';
import type { Channel, MenuEntry, Seat, SeatOptions } from './types.js';

export const NOTHING: readonly never[] = /* @__PURE__ */ Object.freeze([]);

/** A seat's end of the line: it follows its side's history, and sends what the player asks. */
export class Client {
  readonly subscribers: Subscribers;
  readonly show: Show;
  readonly asks = new Asks((text) => this.line.send(text));
  version = 0;
  error: Error | undefined = undefined;
  others: Standing['others'] = NOTHING as never;
  private readonly line: Line;
  private readonly timer: ReturnType<typeof setInterval> | undefined;
  private link: 'down' | 'up' | 'closed' = 'down';
  private tag = '';
  /** The view after the last step that has arrived. */
  private latest: BattleView | undefined = undefined;
  private stamp: Stamp | undefined = undefined;
  /** Nothing, while it is not known to hold after the last step. */
  private standing: Standing | undefined = undefined;
  private offered: Menu | undefined = undefined;
  private actors: readonly Id[] | undefined = undefined;

  constructor(channel: Channel, { present, onError }: SeatOptions, heartbeat: number) {
    const line = (this.line = new Line(channel));
    this.subscribers = new Subscribers(onError);
    this.show = new Show(present, this.subscribers.report, () => this.announce());
    line.on('open', () => this.sayHello());
    line.on('close', () => this.lose());
    line.listen(Infinity, (message, isOurs) => {
      if (isOurs) this.hear(message as FromTable);
      else if (message.type === 'greeting')
        this.close(otherProtocol(message.roundkeeper as number));
    });
    if (heartbeat < 2 ** 31) this.timer = setInterval(() => this.sayHello(), heartbeat);
    this.announce();
    this.sayHello();
  }

  get menu(): readonly MenuEntry[] {
    const entries = this.isReady && !this.show.isBehind && this.offered?.entries;
    return entries && entries.length ? entries : NOTHING;
  }

  get status(): Seat['status'] {
    const { link, show } = this;
    if (link === 'closed') return link;
    if (show.view?.phase === 'over' && !show.isBehind) return 'over';
    if (link === 'down') return 'connecting';
    if (show.isBehind) return 'showing';
    return this.menu.some(({ refusal }) => !refusal) ? 'asked' : 'waiting';
  }

  can(way: 'undo' | 'redo'): boolean {
    const actor = this.isReady ? this.standing![way] : undefined;
    return actor !== undefined && (this.actors?.includes(actor) ?? true);
  }

  ask(type: Ask['type'], input: unknown): Promise<Reply> {
    return new Promise((resolve) => {
      if (this.link === 'closed') return resolve(refusing('notAllowed', 'The seat is closed.'));
      this.asks.add(type, input, twinOf(this.offered, input), resolve);
      this.sendAsks(false);
      this.announce();
    });
  }

  close(error?: Error): void {
    if (this.link === 'closed') return;
    this.say({ type: 'leave' });
    this.link = 'closed';
    this.error = error;
    clearInterval(this.timer);
    this.line.close();
    this.asks.giveUp(refusing('notAllowed', 'The seat closed before the table had answered.'));
    this.show.paused = true;
    this.show.abort();
    this.announce();
  }

  private get isReady(): boolean {
    return this.link === 'up' && !!this.standing && !this.asks.pending;
  }

  private say(message: FromSeat): void {
    this.line.send(textOf(message));
  }

  private sayHello(): void {
    const stamp = this.link === 'up' && this.standing ? this.stamp : undefined;
    this.say({ type: 'hello', have: this.show.scenes.length, tag: this.tag, stamp });
    this.sendAsks(true);
  }

  private sendAsks(again: boolean): void {
    const { show, stamp } = this;
    if (stamp) this.asks.place(show.shown, show.scenes.length);
    if (this.link === 'up') this.asks.send(stamp![0], again);
  }

  private lose(): void {
    if (this.link === 'up') this.link = 'down';
    this.announce();
  }

  private hear(message: FromTable): void {
    if (message.type === 'greeting') {
      // It may be another table, whose stamps mean something else.
      this.standing = undefined;
      this.announce();
      this.sayHello();
    } else if (message.type === 'bye') {
      if (message.opened === this.stamp?.[0]) this.lose();
    } else if (message.type === 'news') this.hearNews(message);
  }

  private hearNews(news: News): void {
    const { show } = this;
    const wasDown = this.link === 'down';
    try {
      const { welcome } = news;
      if (welcome?.replaces !== undefined && welcome.replaces !== this.tag) return;
      const have = welcome?.replaces === undefined ? show.scenes.length : 0;
      // It has missed something, or the table's welcome is still to come.
      if (news.from > have || (!this.stamp && !welcome)) return this.sayHello();
      this.take(news, have);
    } catch {
      // It is no message of a table's. `take` has changed nothing.
      return;
    }
    const isWhole = !!this.standing;
    if (isWhole && isList(news.answers))
      for (const answer of news.answers) this.asks.settle({ ...answer }, news.stamp[0]);
    show.run();
    if (this.link === 'closed') return;
    if (isWhole) this.sendAsks(wasDown);
    else this.sayHello();
  }

  /** Reads all of the news, and only then takes it in. */
  private take(news: News, have: number): void {
    const { show } = this;
    const { welcome, stamp, from, standing } = news;
    const isFirst = !have;
    const steps = news.steps.slice(have - from);
    let latest = isFirst ? undefined : this.latest;
    const scenes = steps.map((step, at): Scene => {
      const scene = sceneOf(step, latest);
      const isEarlier = (number: number) =>
        Number.isInteger(number) && number >= 0 && number < have + at;
      if (![step.drop ?? [], step.restore ?? []].every((list) => list.every(isEarlier)))
        throw new TypeError();
      latest = scene.after;
      scene.quiet = !!(step.drop ?? step.restore) || (isFirst && at < welcome!.start);
      return scene;
    });
    const counts = [from, stamp[0], stamp[1], welcome ? welcome.start : 0];
    if (!latest || typeof news.tag !== 'string' || !counts.every(Number.isInteger))
      throw new TypeError();
    const mine = isFirst ? undefined : this.stamp;
    const isOld = from + news.steps.length < have || (!!mine && isLater(mine, stamp));
    const holds = !!this.standing && isSameData(mine, stamp);
    const follows =
      !!standing && (!!welcome || (!!this.standing && isSameData(mine, [stamp[0], news.since])));
    const takesStanding = follows && !isOld && isList(standing.others);
    const actors = welcome ? welcome.actors : this.actors;
    const offered =
      takesStanding && news.menu ? readMenu(news.menu, this.offered, actors) : this.offered;

    if (isFirst && show.scenes.length) this.forget();
    scenes.forEach((scene, at) => {
      show.scenes.push(scene);
      const { drop, restore } = steps[at]!;
      if (drop ?? restore) show.setDropped(drop ?? restore!, !!drop);
    });
    if (scenes.length) [this.latest, this.tag] = [latest, news.tag];
    if (takesStanding) {
      Object.assign(this, { stamp, standing, offered, actors, link: 'up' });
      this.version = welcome?.version ?? this.version;
      if (!isSameData(this.others, standing.others)) this.others = freeze(standing.others);
    } else if (!holds && (scenes.length || !isOld)) this.standing = undefined;
  }

  /** The table has another history than the one that the seat has followed. */
  private forget(): void {
    this.show.scenes.length = 0;
    this.show.restart();
    this.asks.giveUp(refusing('stale', 'The table has started anew.'));
  }

  private announce(): void {
    const { show, standing, actors } = this;
    if (show.view && !show.isBehind && standing) show.view = withClocks(show.view, standing.clocks);
    const { status, menu, others } = this;
    // One that only watches is never asked, and would skip for ever.
    const plays = () =>
      show.view!.actors.some(
        ({ id, side }) => side === show.view!.side && (actors?.includes(id) ?? true),
      );
    if (show.skipping && status !== 'showing' && !show.isBehind && show.view)
      show.skipping = status !== 'asked' && status !== 'over' && plays();
    const can = [this.can('undo'), this.can('redo')];
    this.subscribers.announce([
      show.view,
      show.edits,
      status,
      menu,
      others,
      this.asks.pending,
      ...can,
    ]);
  }
}

function withClocks(view: BattleView, clocks: Standing['clocks']): BattleView {
  const requests = view.requests.map((request, at) => {
    const ticked = { ...request, ...clocks?.[at] };
    return isSameData(ticked, request) ? request : ticked;
  });
  const isSame = requests.every((request, at) => request === view.requests[at]);
  return isSame ? view : freeze({ ...view, requests });
}

const otherProtocol = (theirs: number) =>
  new Error(
    `The table speaks version ${theirs} of the protocol, and this seat version ${PROTOCOL}. Give both the same Roundkeeper, and reload the page.`,
  );
