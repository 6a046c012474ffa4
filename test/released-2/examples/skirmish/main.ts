import { newBattle } from './rules.js';

const battle = newBattle(1);
battle.on('roundStart', ({ round }) => console.log(`Round ${round}`));
battle.on('actionStart', ({ actor, action }) => {
  if (action.feat === 'step') return;
  console.log(`  ${actor}: ${action.feat} ${action.target}`);
});
battle.on('chosen', ({ actor, prompt }) => console.log(`  ${actor}: ${prompt}`));
battle.on('cue', ({ actor, cue }) => console.log(`    ${actor} ${cue}`));
battle.on('left', ({ actor }) => console.log(`    ${actor} falls`));

/** Closes in on the least armoured foe, then strikes or dazzles. Mages stay where they are. */
function choose(actor: string) {
  const { state } = battle;
  if (state[actor]!.used.includes('action')) return undefined;
  const friends = battle.actors(battle.actorInfo(actor).side);
  const foes = battle.actors().filter((id) => !friends.includes(id));
  const [prey] = foes.map((id) => state[id]!).sort((a, b) => a.armour - b.armour);
  const gap = (square: number) => Math.abs(square - prey!.at);
  const legal = battle.legalActions(actor);
  const self = state[actor]!;
  const [walk] = legal
    .filter((action) => action.feat === 'walk')
    .sort((a, b) => gap(a.target) - gap(b.target));
  if (walk && !self.mage && gap(walk.target) < gap(self.at)) return walk;
  return legal.find(({ feat }) => feat === 'strike' || feat === 'dazzle');
}

while (battle.runRound() !== 'battleEnd') {
  const [request] = battle.requests;
  if (request?.kind === 'react') battle.react(request.actor, 0);
  else if (request?.kind === 'choose') battle.choose(request.actor, [0]);
  else if (request?.kind === 'declare') {
    const action = choose(request.actor);
    if (action) battle.declare(request.actor, action);
    else battle.commit(request.actor);
  }
}
console.log(`The ${battle.result} hold the causeway.`);
