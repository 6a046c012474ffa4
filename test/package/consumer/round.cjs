const assert = require('node:assert/strict');

/** Plays a round with the package as `load` gives it, after loading every entry point. */
module.exports = async function playRound(load) {
  for (const subpath of Object.keys(require('roundkeeper/package.json').exports)) {
    if (subpath.endsWith('.json')) continue;
    const entry = await load(`roundkeeper${subpath.slice(1)}`);
    assert.notDeepEqual(Object.keys(entry), [], `${subpath} exports nothing`);
  }

  const { Battle, byInitiative, defineRules } = await load('roundkeeper');
  const rules = defineRules({
    order: byInitiative({ score: (ctx) => ctx.random.roll(ctx.actor === 'blue' ? 'd6+6' : 'd6') }),
    feats: {
      strike: {
        targeted: true,
        *run(ctx, { target }) {
          yield 'swing';
          ctx.state.hp[target] -= 3;
        },
      },
    },
  });
  const state = { hp: { red: 5, blue: 4 } };
  const battle = new Battle(rules, { seed: 7, state, actors: ['red', 'blue'] });
  battle.declare('red', { feat: 'strike', target: 'blue' });
  battle.declare('blue', { feat: 'strike', target: 'red' });
  const swings = [];
  await battle.playRound({
    async present(event) {
      if (event.type === 'cue') swings.push(event.actor);
    },
  });
  console.log(JSON.stringify({ swings, hp: battle.state.hp }));
};
