// A game may use the names of features for keys of its own, and is then left alone.
import { Battle, defineRules, type BattleEvent, type BattleRequest, type Input } from 'roundkeeper';
import { same } from './same.js';

interface Game {
  state: number;
  action: { feat: 'nap' };
  effect: 'cloak';
  choice: 'left' | 'right';
  trigger: string[];
  stat: () => number;
  event: { name: string };
}

const nap = { label: 'Nap', waits: 3, outlivesActor: 'never', run() {} };
const cloak = {
  icon: 'c',
  triggers: ['onHit'],
  modify: { armour: 2 },
  layer: 'outer',
  expire() {},
};
const rules = defineRules<Game>({ feats: { nap }, effects: { cloak } });
const cat = { id: 'cat', name: 'Cat', takesTurns: 'slowly' };
new Battle(rules, { state: 0, actors: [cat] }).join(cat);

type Names<G extends Game | Loose> = BattleEvent<G>['type'] | BattleRequest<G>['kind'];
interface Loose {
  state: number;
  action: { feat: 'nap' };
  choice: unknown;
  event: string;
}
same<Names<Game>, BattleEvent['type'] | BattleRequest['kind']>(true);
same<Names<Loose>, BattleEvent['type'] | BattleRequest['kind']>(true);
same<Input<Game>['type'], Input['type']>(true);
