import type { ActionId, Battle, BattleEvent } from 'roundkeeper';
import { chooseTurn } from '../rescue/bot.js';
import { rescuerOf } from '../rescue/grid.js';
import type { Game } from '../rescue/save-file.js';
import type { Rescue, RescueAction } from '../rescue/types.js';
import { animateCue, animateFizzle } from './animate.js';
import { Board } from './board.js';
import { Clock } from './clock.js';
import { Log, type Line } from './log.js';
import type { Replay } from './replay.js';

interface Host {
  draw(): void;
  save(): void;
  fail(error: unknown): void;
}

/** One game in play: it steps the battle, shows each event, and stops where input is needed. */
export class Table {
  readonly battle: Battle<Rescue>;
  readonly board: Board;
  readonly clock = new Clock();
  readonly log: Log;
  /** Whether the bot answers every request. */
  auto = false;
  running = false;
  isEndDismissed = false;
  #closed = false;
  /** How many inputs each gesture sent, so that a bot's whole turn is undone and redone as one. */
  readonly #done: number[] = [];
  #undone: number[] = [];

  constructor(
    readonly game: Game,
    past: Line[],
    readonly replay: Replay | undefined,
    private readonly host: Host,
  ) {
    this.battle = game.battle;
    this.board = new Board(game.battle.state);
    this.log = new Log(past);
  }

  /** The rescuer that the player is planning for. */
  get planner(): string | undefined {
    return this.running || this.replay || this.#closed ? undefined : this.battle.requests[0]?.actor;
  }

  get finished(): boolean {
    return !this.running && this.battle.phase === 'over';
  }

  get canUndo(): boolean {
    return this.planner !== undefined && this.battle.canUndo();
  }

  get canRedo(): boolean {
    return this.planner !== undefined && this.battle.canRedo();
  }

  declare(action: RescueAction): void {
    this.#input((actor) => this.battle.declare(actor, action));
  }

  retract(id?: ActionId): void {
    if (this.planner !== undefined && this.battle.queued(this.planner).length > 0)
      this.#input((actor) => this.battle.retract(actor, id));
  }

  commit(): void {
    this.#input((actor) => this.battle.commit(actor));
  }

  askBot(): void {
    if (this.planner === undefined) return;
    this.#botTurn(this.planner);
    this.run();
  }

  undo(): void {
    if (!this.canUndo) return;
    // Inputs from before a reload go back singly.
    const inputs = this.#done.pop() ?? 1;
    for (let left = inputs; left > 0; left--) this.battle.undo();
    this.#undone.push(inputs);
    this.run();
  }

  redo(): void {
    if (!this.canRedo) return;
    const inputs = this.#undone.pop()!;
    for (let left = inputs; left > 0; left--) this.battle.redo();
    this.#done.push(inputs);
    this.run();
  }

  close(): void {
    this.#closed = true;
    this.clock.skip();
  }

  run(): void {
    if (this.running) return;
    this.running = true;
    void this.#play()
      .catch((error) => this.#closed || this.host.fail(error))
      .then(() => {
        this.running = false;
        this.clock.rest();
        if (!this.#closed) this.host.draw();
      });
  }

  async #play(): Promise<void> {
    const { battle, clock } = this;
    this.#save();
    this.host.draw();
    for (;;) {
      if (this.replay ? battle.replaying : battle.phase === 'playing') await clock.gate();
      if (this.#closed) return;
      const event = battle.step();
      if (event) {
        // Saving inside an action would finish it early. A reload shows that action again.
        if (event.type === 'request' || event.type.endsWith('End')) this.#save();
        await this.#show(event);
        continue;
      }
      const actor = battle.requests[0]?.actor;
      if (actor === undefined || !this.auto) return;
      // Lets the page paint and take clicks before the bot thinks.
      await new Promise((resolve) => setTimeout(resolve, 30));
      if (this.#closed || !this.auto) return;
      this.#botTurn(actor);
    }
  }

  async #show(event: BattleEvent<Rescue>): Promise<void> {
    const { battle, board, clock } = this;
    this.log.tell(event, battle);
    if (event.type === 'roundStart') clock.rest();
    if (event.type === 'turnStart') board.reveal(rescuerOf(battle.state, event.actor).at);
    if (!clock.skipping) this.host.draw();

    if (event.type === 'actionDropped' && event.reason === 'fizzled')
      return animateFizzle(rescuerOf(battle.state, event.actor), event.action, board, clock);
    if (event.type === 'cue') await animateCue(event.cue, board, clock);
    else if (event.type === 'turnStart') await clock.wait(220);
    else return;
    clock.beatDone();
  }

  #input(send: (actor: string) => unknown): void {
    const actor = this.planner;
    if (actor === undefined) return;
    send(actor);
    this.#noteGesture(1);
    this.run();
  }

  #botTurn(actor: string): void {
    const actions = chooseTurn(this.battle, actor, this.game.seed);
    for (const action of actions) this.battle.declare(actor, action);
    this.battle.commit(actor);
    this.#noteGesture(actions.length + 1);
  }

  #noteGesture(inputs: number): void {
    this.#done.push(inputs);
    this.#undone = [];
  }

  #save(): void {
    if (!this.replay && !this.#closed) this.host.save();
  }
}
