import { Battle, byInitiative, defineRules } from 'roundkeeper';

type Unit = 'red' | 'blue';
interface Game {
  state: { hp: Record<Unit, number> };
  action: { feat: 'strike'; target: Unit };
  actor: Unit;
}

const rules = defineRules<Game>({
  order: byInitiative({ score: (ctx) => ctx.random.roll('d20') }),
  feats: {
    strike: {
      targeted: true,
      run(ctx, { target }) {
        ctx.state.hp[target] -= 3;
      },
    },
  },
});
const battle = new Battle(rules, { state: { hp: { red: 5, blue: 5 } }, actors: ['red', 'blue'] });
battle.declare('red', { feat: 'strike', target: 'blue' });
// @ts-expect-error The game's types must survive packaging.
battle.declare('red', { feat: 'strik', target: 'blue' });
await battle.playRound();
