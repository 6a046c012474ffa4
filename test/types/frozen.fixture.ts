// `frozen` takes keys of any state, and changes none of a game's types.
import { Battle, defineRules, type Rules } from 'roundkeeper';
import { same } from './same.js';

interface Game {
  state: { map: readonly string[]; types?: { sight: number }; moves: number };
  action: { feat: 'wait' };
}

const feats = { wait: { run() {} } };
const keys = ['map', 'types'] as const;
const rules = defineRules<Game>({ feats, frozen: keys });
defineRules<Game>({ feats, frozen: [] });
defineRules({ feats, frozen: ['map'] });

// An editor offers these keys.
type Offered = Extract<Rules<Game>['frozen'], readonly unknown[]>[number];
same<Offered, 'map' | 'types' | 'moves'>(true);

export const battle = new Battle(rules, { state: { map: [], moves: 0 }, actors: [] });
same<typeof battle.state, Game['state']>(true);

// An instance of a class may have a field of that name for its own use.
class IcyRules implements Rules<Game> {
  feats = feats;
  frozen: string[] = [];
}
defineRules<Game>(new IcyRules());
