import { defineRules } from 'roundkeeper';
import { Unit } from './unit.js';

type UnitData = Pick<Unit, 'id' | 'hp'>;

export interface Game {
  state: Map<string, Unit>;
  view: UnitData[];
  action: { feat: 'strike'; target: string };
  cue: { hurt: string; damage: number };
}

const toData = (units: Game['state']) => [...units.values()].map(({ id, hp }) => ({ id, hp }));

export const rules = defineRules<Game>({
  planning: 'onTurn',
  feats: {
    strike: {
      targeted: true,
      options: (ctx) => [...ctx.state.keys()].filter((id) => id !== ctx.actor),
      *run(ctx, { target }) {
        ctx.state.get(target)!.hurt(3);
        yield { hurt: target, damage: 3 };
      },
    },
  },
  view: toData,
  codec: {
    save: toData,
    load: (data) => new Map((data as UnitData[]).map(({ id, hp }) => [id, new Unit(id, hp)])),
  },
});
