// A misspelt resource is a compile error, and a game without resources keeps its types.
import { defineRules, makeDeck, type Context, type Deck, type Feat, type Rules } from 'roundkeeper';
import { same } from './same.js';

interface Plain {
  state: { luck: Deck<number> };
  action: { feat: 'cast' };
}
interface Game extends Plain {
  resource: 'mana' | 'move';
}

const run = () => {};
export const feats: Feat<Game>[] = [
  { run, cost: 2 },
  { run, cost: { budget: 1, mana: 2 } },
  { run, cost: (ctx) => (ctx.round > 1 ? 1 : { move: ctx.resource(ctx.actor, 'move') }) },
  // @ts-expect-error misspelt
  { run, cost: { mnaa: 2 } },
  // @ts-expect-error misspelt beside a good key
  { run, cost: { budget: 1, mnaa: 2 } },
  // @ts-expect-error misspelt in a result. TypeScript sees that only if no key of it is good
  { run, cost: () => ({ mnaa: 2 }) },
  // @ts-expect-error not an amount
  { run, cost: () => ({ mana: '2' }) },
];

const pool = { size: 1, refill: 'never' } as const;
const cast = { run };
defineRules<Game>({ feats: { cast }, resources: { mana: pool, move: pool } });
// @ts-expect-error misspelt
defineRules<Game>({ feats: { cast }, resources: { mnaa: pool, move: pool } });
// @ts-expect-error one that the game does not have
defineRules<Game>({ feats: { cast }, resources: { mana: pool, move: pool, rage: pool } });

declare const ctx: Context<Game>;
ctx.addResource('a', 'mana', ctx.resource('a', 'move'));
// @ts-expect-error misspelt
ctx.resource('a', 'mnaa');
// @ts-expect-error misspelt
ctx.addResource('a', 'mnaa', 1);

declare const plain: Context<Plain>;
declare const feat: Feat<Plain>;
export const cost: number | undefined =
  typeof feat.cost === 'function' ? feat.cost(plain, { feat: 'cast' }) : feat.cost;
// @ts-expect-error the game has no resources
plain.resource('a', 'mana');
// @ts-expect-error the game has no resources
export const priced: Feat<Plain> = { run, cost: { budget: 1 } };

defineRules<Plain>({
  feats: { cast },
  decks(state) {
    same<typeof state, Plain['state']>(true);
    return [state.luck];
  },
});

// An instance of a class may have a field or a method of that name for its own use.
export class WithField implements Rules<Plain> {
  feats = { cast };
  decks = { spare: makeDeck([1]) };
}
export class WithMethod implements Rules<Plain> {
  feats = { cast };
  decks(count: number, name: string) {
    return name.repeat(count);
  }
}
