import type { ActionId, Battle, BattleEvent } from 'roundkeeper';
import { chooseTurn } from '../rescue/bot.js';
import { rescuerOf } from '../rescue/grid.js';
import { narrate } from '../rescue/narrate.js';
import type { Game } from '../rescue/save-file.js';
import type { Rescue, RescueAction } from '../rescue/types.js';
import { animateCue } from './animate.js';
import { Board } from './board.js';
import { Clock } from './clock.js';

interface Host {
  draw(): void;
  log(line: string): void;
  save(game: Game): void;
  fail(error: unknown): void;
}

/** One game in play: it steps the battle, shows each event, and stops where input is needed. */
export class Table {
  readonly battle: Battle<Rescue>;
  readonly board: Board;
  readonly clock = new Clock();
  /** Whether the bot answers every request. */
  auto = false;
  running = false;
  #closed = false;

  constructor(
    readonly game: Game,
    readonly isReplay: boolean,
    private readonly host: Host,
  ) {
    this.battle = game.battle;
    this.board = new Board(game.battle.state);
  }

  /** The rescuer that the player is planning for. */
  get planner(): string | undefined {
    return this.running || this.isReplay ? undefined : this.battle.requests[0]?.actor;
  }

  get finished(): boolean {
    return !this.running && this.battle.phase === 'over';
  }

  declare(action: RescueAction): void {
    this.#input((actor) => this.battle.declare(actor, action));
  }

  retract(id?: ActionId): void {
    this.#input((actor) => this.battle.queued(actor).length > 0 && this.battle.retract(actor, id));
  }

  commit(): void {
    this.#input((actor) => this.battle.commit(actor));
  }

  askBot(): void {
    this.#input((actor) => this.#botTurn(actor));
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
      if (battle.phase === 'playing') await clock.gate();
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
    const line = narrate(event, battle.state);
    if (line) this.host.log(line);
    if (event.type === 'roundStart') {
      clock.rest();
      this.host.log(`Round ${event.round}`);
    }
    if (event.type === 'turnStart') board.reveal(rescuerOf(battle.state, event.actor).at);
    if (!clock.skipping) this.host.draw();

    if (event.type === 'cue') await animateCue(event.cue, board, clock);
    else if (event.type === 'turnStart') await clock.wait(220);
    else if (event.type === 'actionDropped' && event.reason === 'fizzled') {
      await clock.animate(
        board.pawn(event.actor),
        [{ opacity: 1 }, { opacity: 0.2 }, { opacity: 1 }],
        500,
      );
    } else return;
    clock.beatDone();
  }

  #input(send: (actor: string) => unknown): void {
    const actor = this.planner;
    if (actor === undefined) return;
    send(actor);
    this.run();
  }

  #botTurn(actor: string): void {
    for (const action of chooseTurn(this.battle, actor, this.game.seed))
      this.battle.declare(actor, action);
    this.battle.commit(actor);
  }

  #save(): void {
    if (!this.isReplay) this.host.save(this.game);
  }
}
