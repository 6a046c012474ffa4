import { defineRules } from 'roundkeeper';
import type { Seat } from 'roundkeeper/seat';
import { defineComponent, type PropType } from 'vue';
import { useSeat } from './use-seat.js';

type Game = { state: { scout: { x: number } }; action: { feat: 'walk' } };

export const rules = defineRules<Game>({
  planning: 'onTurn',
  feats: { walk: { run: (ctx) => ctx.state.scout.x++ } },
});

export const Walk = defineComponent({
  props: { seat: { type: Object as PropType<Seat<Game>>, required: true } },
  setup: ({ seat }) => ({
    now: useSeat(seat),
    walk: () => seat.send({ type: 'declare', actor: 'scout', action: { feat: 'walk' } }),
  }),
  template: `
    <p>The scout is at {{ now.view?.state.scout.x }}</p>
    <button :disabled="now.status !== 'asked'" @click="walk">Walk</button>
    <button :disabled="!now.canUndo" @click="now.undo()">Undo</button>`,
});
