import Phaser from 'phaser';
import type { Battle, BattleEvent } from 'roundkeeper';
import type { Duel, Fighter } from './rules.js';
import { tween } from './tween.js';

const HOME = { knight: 120, wolf: 360 };
const REACH = { knight: 260, wolf: 220 };

/** Shows a battle that outlives it: a restarted scene carries on where the last one stopped. */
export class DuelScene extends Phaser.Scene {
  private tokens!: Record<Fighter, Phaser.GameObjects.Text>;
  private hint!: Phaser.GameObjects.Text;

  constructor(private readonly battle: Battle<Duel>) {
    super('duel');
  }

  create(): void {
    this.addObjects();
    const life = new AbortController();
    this.events.once('shutdown', () => life.abort());
    this.events.once('destroy', () => life.abort());

    this.input.on('pointerdown', () => {
      if (this.battle.phase !== 'idle') return this.battle.fastForward();
      this.battle.declare('knight', { feat: 'strike', target: 'wolf' });
      void this.play(life.signal);
    });
    if (this.battle.phase === 'playing') void this.play(life.signal);
  }

  private async play(signal: AbortSignal): Promise<void> {
    try {
      await this.battle.playRound({ signal, present: (event, skip) => this.present(event, skip) });
    } catch (error) {
      if (error !== signal.reason) throw error;
    }
  }

  private async present(event: BattleEvent<Duel>, signal: AbortSignal): Promise<void> {
    this.draw();
    if (event.type !== 'cue') return;
    const { show, who } = event.cue;
    await tween(this, this.tokens[who], { x: show === 'lunge' ? REACH[who] : HOME[who] }, signal);
  }

  private addObjects(): void {
    const token = (who: Fighter, backgroundColor: string) =>
      this.add
        .text(HOME[who], 120, '', { backgroundColor, align: 'center', fixedWidth: 100 })
        .setPadding(0, 30)
        .setOrigin(0.5);
    this.tokens = { knight: token('knight', 'royalblue'), wolf: token('wolf', 'firebrick') };
    this.hint = this.add.text(240, 230, '').setOrigin(0.5);
    this.draw();
  }

  private draw(): void {
    const { state, result } = this.battle;
    for (const who of this.battle.actors()) this.tokens[who].setText(`${who}\n${state.hp[who]}`);
    this.hint.setText(result ? `The ${result} wins` : 'Click to strike, and again to skip');
  }
}
