import { defineRules, type Battle } from 'roundkeeper';
import { defineComponent, type PropType } from 'vue';
import { useBattle } from './use-battle.js';

type Game = { state: { scout: { x: number } }; action: { feat: 'walk' } };

export const rules = defineRules<Game>({ feats: { walk: { run: (ctx) => ctx.state.scout.x++ } } });

export const Walk = defineComponent({
  props: { battle: { type: Object as PropType<Battle<Game>>, required: true } },
  setup({ battle }) {
    const view = useBattle(battle, ({ scout }) => ({ scout, canUndo: battle.canUndo() }));
    function walk() {
      battle.declare('scout', { feat: 'walk' });
      battle.runRound();
    }
    return { view, walk };
  },
  template: `
    <p>The scout is at {{ view.state.scout.x }}</p>
    <button @click="walk">Walk</button>
    <button :disabled="!view.state.canUndo" @click="battle.undo()">Undo</button>`,
});
