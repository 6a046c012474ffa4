import type { ActionInput, RoundContext } from 'roundkeeper';
import type { Game, Intent } from './types.js';

interface Foe {
  intents: Intent[];
  /** What it does as it dies. */
  rattle?: ActionInput<Game>;
}

export const FOES: Record<string, Foe> = {
  puffball: { intents: [{ feat: 'bite', damage: 4 }], rattle: { feat: 'burst' } },
  gutterhound: { intents: [{ feat: 'bite', damage: 7 }, { feat: 'seethe' }] },
};

/** Intents are part of the state, so the player sees them before playing a card. */
export function showIntents(ctx: RoundContext<Game>) {
  for (const id of ctx.actors('foes')) {
    ctx.state.units[id]!.intent = { ...ctx.random.pick(FOES[id]!.intents) };
  }
}
