import { defineRules } from 'roundkeeper';

export type Game = { state: { hp: number }; action: { feat: 'strike' }; cue: 'swing' | 'hit' };

export const rules = defineRules<Game>({
  planning: 'onTurn',
  feats: {
    strike: {
      *run(ctx) {
        yield 'swing';
        ctx.state.hp -= 3;
        yield 'hit';
      },
    },
  },
});
