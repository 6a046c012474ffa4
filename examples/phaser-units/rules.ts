import { defineRules } from 'roundkeeper';
import { Unit } from './unit.js';

export type Game = { state: Map<string, Unit>; action: { feat: 'strike'; target: string } };

export const rules = defineRules<Game>({
  feats: {
    strike: { targeted: true, run: (ctx, { target }) => ctx.state.get(target)?.hurt(3) },
  },
  codec: {
    save: (units) => [...units.values()].map(({ id, hp }) => ({ id, hp })),
    load: (data) =>
      new Map((data as Pick<Unit, 'id' | 'hp'>[]).map(({ id, hp }) => [id, new Unit(id, hp)])),
  },
});
