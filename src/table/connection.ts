import { isList } from '../data/checks.js';
import type { Id } from '../model/game.js';
import { Line, textOf } from '../seat/line.js';
import {
  isLater,
  MOST_TEXT,
  type Answer,
  type Ask,
  type FromTable,
  type Hello,
  type News,
  type Stamp,
} from '../seat/protocol.js';
import type { Channel } from '../seat/types.js';
import type { Bulletin } from './bulletin.js';
import type { Story } from './story.js';

/** How many answers wait for the store. A seat asks again for one that was dropped. */
const MOST_ANSWERS = 32;

const MOST_NAME = 64;

/** What a connection tells its table. */
export interface Desk {
  hello(connection: Connection): void;
  ask(connection: Connection, ask: Ask): void;
  leave(connection: Connection): void;
}

/** The table's end of one seat's line. It keeps only the seat's place, so it never waits for it. */
export class Connection {
  /** A seat that closes says so, though its channel may stay. */
  isPresent = true;
  private readonly line: Line;
  /** What the seat last said, until that has been answered. */
  private hello: Hello | undefined = undefined;
  /** What it has, if all that was sent has arrived. */
  private place: { have: number; stamp: Stamp | undefined } | undefined = undefined;
  private answers: Answer[] = [];
  /** Those that the save under way covers. */
  private covered: Answer[] = [];

  constructor(
    readonly story: Story,
    readonly actors: readonly Id[] | undefined,
    channel: Channel,
  ) {
    this.line = new Line(channel);
  }

  open(desk: Desk): void {
    this.line.listen(MOST_TEXT, (message, isOurs) => {
      if (!isOurs) {
        if (message.type === 'hello') this.say({ type: 'greeting' });
      } else if (isHello(message)) {
        this.hello = message;
        desk.hello(this);
      } else if (isAsk(message)) desk.ask(this, message);
      else if (message.type === 'leave') {
        this.hello = this.place = undefined;
        desk.leave(this);
      }
    });
    this.say({ type: 'greeting' });
  }

  close(): void {
    this.line.close();
  }

  say(message: FromTable): void {
    this.line.send(textOf(message));
  }

  answer(answer: Answer): void {
    this.answers = lastOf([...this.answers, answer]);
  }

  /** A save starts, which holds all that the answers so far rest on. */
  cover(): void {
    if (this.answers.length) this.covered = lastOf([...this.covered, ...this.answers.splice(0)]);
  }

  /** Sends what the seat lacks of a bulletin, if anything. Once a save is done, that includes its answers. */
  update(bulletin: Bulletin, isStored: boolean): void {
    const { count, stamp, standing, version, start } = bulletin;
    const { hello, story, actors } = this;
    let replaces;
    if (hello) {
      const isAhead = hello.have > count || (hello.stamp && isLater(hello.stamp, stamp));
      if (isAhead || story.tags[hello.have] !== hello.tag) replaces = hello.tag;
      this.place =
        replaces === undefined
          ? { have: hello.have, stamp: hello.stamp }
          : { have: 0, stamp: undefined };
      this.hello = undefined;
    }
    const { place } = this;
    if (!place) return;
    const answers = isStored ? this.covered.splice(0) : [];
    const lag = place.stamp?.[0] === stamp[0] ? stamp[1] - place.stamp[1] : Infinity;
    if (place.have === count && !lag && !answers.length) return;
    this.place = { have: count, stamp };
    const news: Omit<News, 'steps' | 'menu'> = {
      type: 'news',
      from: place.have,
      tag: story.tags[count]!,
      stamp,
      ...(lag && { standing }),
      ...(lag === 1 && { since: stamp[1] - 1 }),
      ...(lag > 1 && { welcome: { start, version, actors, replaces } }),
      ...(answers.length && { answers }),
    };
    // Steps and menus are kept as text, since every seat of a side gets the same.
    const menu = lag > 1 ? bulletin.menu : lag ? bulletin.menuChange : undefined;
    const steps = story.steps.slice(place.have, count).join();
    this.line.send(
      `${textOf(news).slice(0, -1)},"steps":[${steps}]${menu ? `,"menu":[${menu.join()}]` : ''}}`,
    );
  }
}

const lastOf = (answers: Answer[]) =>
  [...new Map(answers.map((answer) => [answer.id, answer])).values()].slice(-MOST_ANSWERS);

const isCount = (value: unknown) => Number.isSafeInteger(value) && (value as number) >= 0;

const isName = (value: unknown) => typeof value === 'string' && value.length <= MOST_NAME;

function isHello(message: object): message is Hello {
  const { type, have, tag, stamp } = message as Hello;
  const isStamp =
    stamp === undefined || (isList(stamp) && stamp.length === 2 && stamp.every(isCount));
  return type === 'hello' && isCount(have) && isName(tag) && isStamp;
}

function isAsk(message: object): message is Ask {
  const { type, seat, id, count, opened, shown, twin = 0 } = message as Ask;
  return (
    ['send', 'look', 'undo', 'redo'].includes(type) &&
    [seat, id].every(isName) &&
    [count, opened, shown, twin].every(isCount)
  );
}
