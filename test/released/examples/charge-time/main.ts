import { newBattle, orderBar } from './rules.js';

const battle = newBattle(1);
battle.on('actionStart', ({ actor, action }) =>
  console.log(`  ${actor}: ${action.feat} ${action.target}`),
);
battle.on('cue', ({ cue }) => console.log(`    ${cue}`));
battle.on('left', ({ actor }) => console.log(`    ${actor} falls`));

/** Each unit's first moves. After those it cleaves. */
const openings: Record<string, string[]> = {
  Quill: ['haste', 'chant'],
  Cinderhound: ['jab', 'slow'],
};

while (battle.runRound() !== 'battleEnd') {
  const [request] = battle.requests;
  if (request?.kind !== 'declare') continue;
  console.log(orderBar(battle, 5).join(' > '));
  const feat = openings[request.actor]?.shift() ?? 'cleave';
  const action = battle.legalActions(request.actor).find((each) => each.feat === feat)!;
  battle.declare(request.actor, action);
}
console.log(`The ${battle.result} win.`);
