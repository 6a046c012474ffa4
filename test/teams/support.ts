import { Battle } from 'roundkeeper';
import { smallBattle } from '../support/battles.js';

/** A and B against X and Y. */
export const TEAMS = [
  { id: 'A', side: 'us' },
  { id: 'B', side: 'us' },
  { id: 'X', side: 'them' },
  { id: 'Y', side: 'them' },
];

export const WAIT = { feat: 'wait' };
export const ACT = { feat: 'act' };

/** A battle of the two teams, whose `act` feat is `run`. */
export const teamBattle = (rules, run = () => {}, options = {}) =>
  smallBattle({ ...rules, feats: { act: { run }, ...rules.feats } }, { actors: TEAMS, ...options });

/** Runs on, and gives who is asked then. */
export function asked(battle) {
  battle.runRound();
  return battle.requests.map(({ actor, options }) => actor ?? options);
}

/** Declares an action and lets it play. Gives who is asked then. */
export function play(battle, actor, action = ACT) {
  battle.runRound();
  battle.declare(actor, action);
  return asked(battle);
}

export const reload = (rules, battle) =>
  Battle.load(rules, JSON.parse(JSON.stringify(battle.save())));

export const coming = (battle, count) => battle.forecast(count).map(({ actor }) => actor);
