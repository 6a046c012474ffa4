import { messageOf, type RefusalCode } from '../model/errors.js';
import type { ApplyResult } from '../model/inputs.js';
import { textOf } from './line.js';
import { hashOf, MOST_TEXT, type Answer, type Ask } from './protocol.js';

export type Reply = Omit<Answer, 'id'>;

export const refusing = (code: RefusalCode, message: string): Reply => ({
  refusal: { code, message },
});

export const resultOf = ({ refusal }: Reply): ApplyResult =>
  refusal ? { ok: false, ...refusal } : { ok: true };

/** The room that an ask needs beside its input. */
const ENVELOPE = 300;

interface Open {
  /** It lacks its place until the seat has first connected. */
  ask: Pick<Ask, 'type' | 'count' | 'input' | 'twin'> & Partial<Ask>;
  /** As the caller gave it. */
  given: unknown;
  resolve: (reply: Reply) => void;
}

/** What a seat has asked of its table, until that has answered. */
export class Asks {
  private readonly seat = hashOf(`${Math.random()}`);
  private count = 0;
  private open: Open[] = [];

  constructor(private readonly say: (text: string) => void) {}

  /** The input, the undo or the redo that is on its way. */
  get pending(): unknown {
    return this.open.find(({ ask }) => ask.type !== 'look')?.given;
  }

  add(type: Ask['type'], given: unknown, twin: number, resolve: Open['resolve']): void {
    if (type !== 'look' && this.pending)
      return resolve(refusing('busy', 'Another input is on its way. Wait for its answer.'));
    let input: unknown;
    try {
      const text = JSON.stringify(given) as string | undefined;
      if (text?.[0] !== '{') throw new TypeError('An input is an object with a type.');
      if (text.length > MOST_TEXT - ENVELOPE) throw new TypeError('It is too long.');
      // A copy, since it may be sent again after the caller has changed it.
      input = JSON.parse(text);
    } catch (error) {
      return resolve(refusing('malformed', `The input cannot be sent. ${messageOf(error)}`));
    }
    this.open.push({ ask: { type, count: ++this.count, input, twin }, given, resolve });
  }

  /** Gives a place to those that lack one. An undo is about what has been played, whether or not it was shown. */
  place(shown: number, have: number): void {
    for (const { ask } of this.open) {
      ask.shown ??= ask.type === 'send' || ask.type === 'look' ? shown : have;
      // An earlier seat on this channel may have used the same count.
      ask.id ??= hashOf(JSON.stringify(ask));
    }
  }

  /** Sends those that this table has yet to be sent; or with `again`, all. */
  send(opened: number, again: boolean): void {
    for (const { ask } of [...this.open]) {
      if (!ask.id || (ask.opened === opened && !again)) continue;
      ask.opened = opened;
      this.say(textOf({ ...ask, seat: this.seat }));
    }
  }

  /** An earlier table's refusal is void, as a later one may have taken the input since. */
  settle({ id, ...reply }: Answer, opened: number): void {
    const open = this.open.find(({ ask }) => ask.id === id && ask.opened === opened);
    if (!open) return;
    this.open = this.open.filter((each) => each !== open);
    open.resolve(reply);
  }

  giveUp(reply: Reply): void {
    for (const { resolve } of this.open.splice(0)) resolve(reply);
  }
}
