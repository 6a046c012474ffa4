// The battle that is being played: the driver, the enemy, the squad's inputs and the ways back.
import type { Battle, Mark, PlayerInput } from 'roundkeeper';
import { autoplay } from 'roundkeeper/ai';
import type { Strength } from '../../bot.js';
import { SQUAD, type MapName } from '../../maps.js';
import { newBattle } from '../../rules.js';
import type { Game } from '../../types.js';
import { enemyOf } from './enemy.js';
import { Log } from './log.js';
import { Show, type Display } from './show.js';

export interface Setup {
  map: MapName;
  strength: Strength;
  seed: string;
}

export const startBattle = ({ map, seed }: Setup) =>
  newBattle(seed, { map, enemy: 'input', record: true, undo: true });

export class Match extends Show {
  private readonly log: Log;
  private run: AbortController | undefined;
  private isSkipping = false;

  constructor(
    readonly setup: Setup,
    battle: Battle<Game>,
    display: Display,
    private readonly save: () => void,
  ) {
    super(battle, display);
    this.log = new Log(battle);
    // All else follows from the inputs, so a reload in mid-animation loses nothing.
    for (const input of ['declared', 'committed', 'chosen'] as const) battle.on(input, save);
  }

  send(...inputs: PlayerInput<Game>[]): void {
    if (this.getSnapshot().busy) return;
    this.publish({ busy: true });
    for (const input of inputs) {
      const answer = this.battle.apply(input, { side: 'squad' });
      if (!answer.ok) return this.publish({ error: new Error(answer.message) });
    }
  }

  /** Drops the animations until the squad is next asked. */
  skip(): void {
    this.isSkipping = true;
    this.battle.fastForward();
  }

  /** The squad's decisions, oldest first. Ending a turn is one, however many units it commits. */
  decisions(): Mark<Game>[] {
    const squad = new Set<string | undefined>(Object.keys(SQUAD));
    const inputs = this.battle.marks().filter(({ kind }) => kind === 'input' || kind === 'turn');
    return inputs.filter(
      (mark, index) =>
        mark.kind === 'input' &&
        squad.has(mark.actor) &&
        !(mark.input === 'commit' && inputs[index - 1]?.input === 'commit'),
    );
  }

  canUndo(): boolean {
    return this.battle.canUndo('squad') && this.decisions().at(-1)?.input !== 'commit';
  }

  undo(): void {
    this.publish({ busy: true });
    this.battle.undo('squad');
  }

  rewind(at: number): void {
    this.close();
    this.battle.rewind(at);
    this.save();
    this.open();
  }

  protected play(): void {
    const { battle } = this;
    const run = (this.run = new AbortController());
    const { signal } = run;
    const drive = async () => {
      while ((await battle.playRound({ present: this.presentOrSkip, signal })) === 'roundEnd');
    };
    const enemy = autoplay(battle, { sides: ['enemy'], decide: enemyOf(this.setup), signal });
    Promise.all([drive(), enemy]).then(
      () => this.run === run && this.halt(),
      (error: Error) => signal.aborted || this.publish({ error }),
    );
  }

  protected halt(): void {
    this.run?.abort();
    this.run = undefined;
  }

  protected lines() {
    return this.log.read();
  }

  protected override settle(): void {
    const { battle } = this;
    super.settle();
    this.save();
    if (battle.requests.some(({ side }) => side === 'squad')) this.isSkipping = false;
    // The inspector can rewind a battle that was over.
    if (!this.run && battle.phase !== 'over' && !battle.replaying) this.play();
  }

  private readonly presentOrSkip: typeof this.present = (event, signal) => {
    // `fastForward` lasts until the next request, and the enemy's turn is many requests.
    if (this.isSkipping) this.battle.fastForward();
    return this.present(event, signal);
  };
}
