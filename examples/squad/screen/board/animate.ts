// The animation for each event that a side sees. Cues carry their cells and numbers.
import type { SeenEvent } from 'roundkeeper';
import type { Cue, Game } from '../../types.js';
import type { Sight } from '../play/seat.js';
import { isTurnOf, stageName } from '../words.js';
import type { Clock } from './clock.js';
import { between, Effects } from './effects.js';
import { TILE } from './layout.js';
import { AMBER, PAPER, RED, TEAL } from './palette.js';
import type { Pieces } from './pieces.js';

/** The word over a unit as it starts an action that would otherwise not explain itself. */
const CALLS: Partial<Record<Game['action']['feat'], string>> = {
  overwatch: 'Overwatch',
  snapShot: 'Overwatch!',
  counter: 'Counter!',
  crossfire: 'Crossfire!',
  brace: 'Braced',
  rally: 'Rally!',
  mine: 'Mine laid',
};

export class Animator {
  private readonly effects: Effects;

  constructor(
    private readonly pieces: Pieces,
    private readonly clock: Clock,
    private readonly view: Sight,
    private readonly signal: AbortSignal,
  ) {
    this.effects = new Effects(pieces.scene, pieces.layout, clock, signal);
  }

  event(event: SeenEvent<Game>): Promise<void> | undefined {
    const { pieces, effects } = this;
    switch (event.type) {
      case 'stageStart':
        if (event.stage === 'environment') return undefined;
        return effects.banner(
          stageName(event.stage, this.view.side),
          event.round === this.view.state.lastRound ? 'Last round' : `Round ${event.round}`,
          isTurnOf(event.stage, this.view.side) ? TEAL : RED,
        );
      case 'actionStart': {
        const [token, call] = [pieces.tokens.get(event.actor), CALLS[event.action.feat]];
        return token && call ? effects.word(token, call, AMBER) : undefined;
      }
      case 'appeared': {
        const token = pieces.enter(event.actor, this.view);
        return token && this.run(160, (t) => token.setAlpha(t));
      }
      case 'vanished':
        return this.fadeOut(event.actor, 160);
      case 'cue':
        return this.cue(event.cue);
      default:
        return undefined;
    }
  }

  private async cue(cue: Cue): Promise<void> {
    const { pieces, effects } = this;
    const token = 'unit' in cue ? pieces.tokens.get(cue.unit) : undefined;
    if (cue.type === 'refunded') return token && effects.word(token, '+1 point', AMBER);
    const at = pieces.layout.centre(cue.at);
    switch (cue.type) {
      case 'placed': {
        const placed = pieces.enter(cue.unit, this.view);
        return this.run(180, (t) =>
          placed?.setAlpha(t).standAt({ x: at.x, y: at.y - 40 * (1 - t) ** 2 }),
        );
      }
      case 'stepped': {
        if (!token) return;
        const from = { x: token.x, y: token.y };
        token.face(at);
        pieces.fog.draw(this.view);
        return this.run(140, (t) => {
          token.standAt(between(from, at, t));
          token.figure.setY(-6 - 8 * Math.sin(t * Math.PI));
        });
      }
      case 'shot':
        token?.face(at);
        await effects.tracer(pieces.layout.centre(cue.from), at, cue.hit, token?.colour ?? RED);
        return cue.hit ? undefined : effects.word(at, 'Miss', PAPER);
      // No tracer, as it would point at the hidden foe.
      case 'sniped':
        await Promise.all([effects.ring(at, RED), effects.word(at, 'Hidden shooter!', RED)]);
        return cue.hit ? effects.sparks(at, AMBER) : effects.word(at, 'Miss', PAPER);
      case 'hurt':
        token?.lose(cue.amount);
        await Promise.all([
          effects.word(at, `−${cue.amount}`, AMBER, 44),
          this.run(260, (t) => token?.figure.setX(Math.sin(t * Math.PI * 5) * 8 * (1 - t))),
        ]);
        return;
      case 'fell':
        await Promise.all([effects.sparks(at, token?.colour ?? RED), this.fadeOut(cue.unit, 380)]);
        return;
      case 'marked':
        return effects.ring(at, RED);
      case 'mined':
        return effects.ring(at, TEAL);
      case 'blast':
        return effects.blast(at, TILE * 1.5);
      case 'detonated':
        return effects.blast(at, TILE * 0.8);
      case 'steam':
        return effects.steam(at);
    }
  }

  private async fadeOut(id: string, ms: number): Promise<void> {
    const token = this.pieces.tokens.get(id);
    this.pieces.tokens.delete(id);
    await this.run(ms, (t) => token?.setAlpha(1 - t));
    token?.destroy();
  }

  private run(ms: number, frame: (t: number) => void): Promise<void> {
    return this.clock.run(ms, this.signal, frame);
  }
}
