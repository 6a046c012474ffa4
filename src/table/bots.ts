import type { Battle } from '../battle.js';
import { INTERNALS } from '../data/internals.js';
import type { AnyRequest } from '../model/any-game.js';
import { RefusedError } from '../model/errors.js';
import type { Id } from '../model/game.js';
import type { PlayerInput } from '../model/inputs.js';
import { show } from '../random/show.js';
import type { TableOptions } from './types.js';

type Decide = NonNullable<TableOptions['bots']>[Id];

/** Bots that answer at once would never let a timer or a socket run. */
const MOST_IN_A_ROW = 32;

/** The sides that the computer plays. Each thinks on its own, while the table goes on. */
export class Bots {
  private readonly thinking = new Map<Id, { question: string; controller: AbortController }>();
  /** The question that each side has failed to answer in any way. */
  private readonly stuck = new Map<Id, string>();
  private declaring: { controller: AbortController; done: Promise<boolean> } | undefined =
    undefined;
  private inARow = 0;

  constructor(
    private readonly battle: Battle,
    private readonly deciders: Readonly<Record<Id, Decide>>,
    private readonly onError: (error: unknown) => void,
    /** A bot has moved. */
    private readonly onMove: () => void,
  ) {}

  has(side: Id): boolean {
    return Object.hasOwn(this.deciders, side);
  }

  /** Call it at each rest. It sets those to think that are asked, and stops those that no longer are. */
  update(): void {
    if (!Object.keys(this.deciders).length) return;
    const asked = new Set(
      this.battle.requests.map(({ side }) => side).filter((side) => this.has(side)),
    );
    for (const [side, { question }] of this.thinking)
      if (question !== this.questionOf(side)) this.stop(side);
    for (const side of asked) {
      const question = this.questionOf(side);
      if (this.thinking.has(side) || this.stuck.get(side) === question) continue;
      const controller = new AbortController();
      this.thinking.set(side, { question, controller });
      void this.answer(side, question, controller.signal);
    }
  }

  /** What a side, or every side, is thinking about no longer holds. */
  stop(only?: Id): void {
    for (const [side, { controller }] of [...this.thinking]) {
      if (side !== (only ?? side)) continue;
      this.thinking.delete(side);
      controller.abort();
    }
    if (only === undefined) this.stuck.clear();
  }

  /** Lets the bots declare for the next round, which calls meanwhile share. Gives `false` if that is called off. */
  declare(): Promise<boolean> {
    if (this.declaring) return this.declaring.done;
    const controller = new AbortController();
    const { signal } = controller;
    const done = new Promise<boolean>((resolve, reject) => {
      // A bot may ignore its signal.
      signal.addEventListener('abort', () => resolve(false));
      this.declareAll(signal).then(() => resolve(true), reject);
    }).finally(() => {
      if (this.declaring?.done === done) this.declaring = undefined;
    });
    this.declaring = { controller, done };
    return done;
  }

  /** The round that they declare for is not to be played. */
  callOff(): void {
    this.declaring?.controller.abort();
    this.declaring = undefined;
  }

  /** Between rounds nobody is asked, so each bot declares until it gives nothing, or cannot. */
  private async declareAll(signal: AbortSignal): Promise<void> {
    const { battle } = this;
    const sides = new Set(
      battle.actors().map((id) => battle[INTERNALS].session.core.roster.get(id).side),
    );
    const canDeclare = (id: Id) =>
      (Number.isFinite(battle.actorInfo(id).budget) || !battle.queued(id).length) &&
      battle.legalActions(id).length > 0;
    for (const side of sides) {
      while (this.has(side) && battle.phase === 'idle' && battle.actors(side).some(canDeclare)) {
        const input = await this.decide(side, signal);
        if (signal.aborted || input?.type !== 'declare' || !this.send(side, input)) break;
      }
    }
  }

  private async answer(side: Id, question: string, signal: AbortSignal): Promise<void> {
    const input = await this.decide(side, signal);
    if (signal.aborted) return;
    this.thinking.delete(side);
    try {
      const isAsked = question === this.questionOf(side);
      if (isAsked && !(input && this.send(side, input)) && !this.giveUp(side))
        this.stuck.set(side, question);
    } catch (error) {
      this.stuck.set(side, question);
      this.onError(error);
    }
    this.onMove();
  }

  private async decide(side: Id, signal: AbortSignal): Promise<PlayerInput | undefined> {
    await (++this.inARow % MOST_IN_A_ROW
      ? undefined
      : new Promise((resolve) => setTimeout(resolve)));
    try {
      return signal.aborted ? undefined : await this.deciders[side]!(this.battle, side, { signal });
    } catch (error) {
      if (!signal.aborted) this.onError(error);
    }
  }

  private send(side: Id, input: PlayerInput): boolean {
    const result = this.battle.apply(input, { side });
    if (!result.ok)
      this.onError(
        new RefusedError(
          result.code,
          `The bot of side ${show(side)} was refused. ${result.message}`,
        ),
      );
    return result.ok;
  }

  /** Commits or passes; or where the rules do not allow that, sends the first input that they do. */
  private giveUp(side: Id): boolean {
    const legal = this.battle.legalInputs(side);
    const input =
      legal.find(
        (each) => each.type === 'commit' || (each.type === 'react' && each.index === null),
      ) ?? legal[0];
    if (!input)
      throw new RefusedError(
        'notAllowed',
        `The bot of side ${show(side)} is asked, and has no legal input.`,
      );
    return this.send(side, input);
  }

  /** It has the requests' ids, so any action in between makes it another question. */
  private questionOf(side: Id): string {
    const requests = (this.battle.requests as AnyRequest[]).filter(
      (request) => request.side === side,
    );
    return JSON.stringify(requests.map(({ id, kind, actor }) => [id, kind, actor]));
  }
}
