import Phaser from 'phaser';
import type { SeatView } from 'roundkeeper/seat';
import type { Table } from 'roundkeeper/table';
import type { Duel, Fighter } from './rules.js';
import { tween } from './tween.js';

const HOME = { knight: 120, wolf: 360 };
const REACH = { knight: 260, wolf: 220 };

/** Shows a table that outlives it: a restarted scene presents again from the player's last input. */
export class DuelScene extends Phaser.Scene {
  private tokens!: Record<Fighter, Phaser.GameObjects.Text>;
  private hint!: Phaser.GameObjects.Text;
  private sparks!: Phaser.GameObjects.Particles.ParticleEmitter;

  constructor(private readonly table: Table<Duel>) {
    super('duel');
  }

  create(): void {
    this.addObjects();
    const seat = this.table.seat('knight', {
      present: (event, { after, signal }) => {
        this.draw(after);
        if (event.type === 'cue') return this.animate(event.cue, signal);
      },
    });
    seat.subscribe(() => seat.status === 'asked' && this.draw(seat.view!));
    this.events.once('shutdown', seat.close).once('destroy', seat.close);

    this.input.on('pointerdown', () => {
      const strike = seat.menu.find(({ input }) => input.type === 'declare');
      if (strike) void seat.send(strike.input);
      else seat.skip();
    });
  }

  private async animate(cue: Duel['cue'], signal: AbortSignal): Promise<void> {
    const token = this.tokens[cue.who];
    if (cue.show === 'lunge') return tween(this, token, { x: REACH[cue.who] }, signal);
    const damage = this.add.text(HOME[cue.on], 50, `-${cue.damage}`).setOrigin(0.5);
    this.sparks.explode(20, HOME[cue.on], 120);
    await tween(this, token, { x: HOME[cue.who] }, signal);
    damage.destroy();
  }

  private draw({ state, result }: SeatView<Duel>): void {
    for (const who of ['knight', 'wolf'] as const)
      this.tokens[who].setText(`${who}\n${state.hp[who]}`);
    this.hint.setText(result ? `The ${result} wins` : 'Click to strike, and again to skip');
  }

  private addObjects(): void {
    const token = (who: Fighter, backgroundColor: string) =>
      this.add
        .text(HOME[who], 120, '', { backgroundColor, align: 'center', fixedWidth: 100 })
        .setPadding(0, 30)
        .setOrigin(0.5);
    this.tokens = { knight: token('knight', 'royalblue'), wolf: token('wolf', 'firebrick') };
    this.hint = this.add.text(240, 230, '').setOrigin(0.5);
    const burst = { speed: { min: 80, max: 240 }, lifespan: 400, emitting: false };
    this.sparks = this.add.particles(0, 0, '__WHITE', burst);
  }
}
