import { Battle } from 'roundkeeper';
import { expect, test } from 'vitest';
import { chooser, persist, playAtRandom, randomBattle } from '../support/random-rules.js';
import { somePicks } from '../support/random/pieces.js';

const side = 'red';
const viaJson = (value) => JSON.parse(JSON.stringify(value));

/** What a checksum leaves out, as it makes no difference to play. */
const butCounts = ({ moment, fog, guard, ...saved }) => saved;

function isSecretIn({ stages, planning }, name) {
  return (stages?.find((stage) => stage.name === name)?.planning ?? planning) === 'simultaneous';
}

/** A save with other dice, other unseen cards, other secret plans, and another `state.secret`. */
function edited(rules, battle, met) {
  const saved = viaJson(battle.save());
  // Paths into the lists that are edited here would no longer hold.
  if (saved.wait || /"actors"/.test(JSON.stringify([saved.shared, saved.anchors]))) return;
  saved.random = [1, 2, 3, 4];
  if (rules.fog?.guess && battle.phase !== 'over') saved.state.secret = 'another';
  for (const actor of saved.actors) {
    const { deck } = actor;
    deck?.draw.reverse();
    if (actor.side === side) continue;
    if (deck?.hand.length && deck.draw.length) {
      [deck.hand[0], deck.draw[0]] = [deck.draw[0], deck.hand[0]];
      met.add('cards');
    }
    const at = actor.actions.findIndex(
      ({ source, queuedIn }) => source !== 'rules' && isSecretIn(rules, queuedIn),
    );
    if (at < 0) continue;
    const [{ action, cost, queuedIn, refund = {} }] = actor.actions.splice(at, 1);
    for (const [name, amount] of Object.entries(refund)) {
      actor.resources[name] = Math.round((actor.resources[name] + amount) * 1e9) / 1e9;
      met.add('payment');
    }
    const isOfThisStage = queuedIn === battle.stage;
    if (isOfThisStage) actor.spent = Math.max(0, actor.spent - cost);
    const card = deck?.reserved.findIndex(({ id }) => id === action.card) ?? -1;
    if (card >= 0) deck.hand.push(...deck.reserved.splice(card, 1));
    met.add(isOfThisStage ? `plan while ${battle.phase}` : 'plan of an earlier stage');
  }
  return [battle, Battle.load(rules, saved)];
}

/** Two forks in which another side has sent different secret inputs. */
function answered(rules, battle, dice, met) {
  const request = dice.pick(battle.requests.filter((each) => each.side !== side));
  if (!request) return;
  const { kind, actor } = request;
  const worlds = [battle.fork(), battle.fork()];
  if (kind === 'choose') {
    for (const world of worlds) world.choose(actor, somePicks(dice, request));
    met.add('answer');
    return worlds;
  }
  // Rules that hear of a secret give it away themselves.
  if (rules.hooks.cardsMoved || request.cause || battle.save().agenda.length) return;
  if (battle.phase !== 'planning' || !isSecretIn(rules, battle.stage)) return;
  for (const world of worlds) {
    for (let left = dice.int(0, 3); left > 0; left--) {
      const own = world.legalInputs(request.side).filter(({ type }) => type !== 'retract');
      world.apply(dice.pick(own));
    }
  }
  // A commit is no secret, and shows that an actor who had timed out is back.
  const [one, two] = worlds.map((world) => world.save().actors.map(({ timedOut }) => !timedOut));
  if (`${one}` !== `${two}`) return;
  met.add('declaration');
  return worlds;
}

/** Where random play leads, by way of a fork and a save. */
function future(rules, fork, seed) {
  const sums = [fork.checksum(), fork.legalInputs().length];
  expect(fork.fork().checksum()).toBe(sums[0]);
  const dice = chooser(seed);
  for (let sent = 0; sent < 4; sent++) {
    sums.push(
      persist(() => fork.runRound()),
      fork.checksum(),
    );
    const input = dice.pick(fork.legalInputs());
    if (input) expect(fork.apply(input)).toEqual({ ok: true });
  }
  expect(Battle.load(rules, fork.save()).checksum()).toBe(fork.checksum());
  return sums;
}

/** Sends legal inputs until planning has closed, so that secret plans are still to play. */
function closePlanning(battle, dice) {
  for (let steps = 0; steps < 60 && battle.phase === 'planning'; steps++)
    if (!persist(() => battle.step())) battle.apply(dice.pick(battle.legalInputs()));
}

/** The first seeds whose rules `fit`. `SEEDS=300` makes a longer run of it. */
function* battles(needs, fit) {
  for (let seed = 0, left = Number(process.env.SEEDS ?? 20); left > 0; seed++) {
    const made = randomBattle(seed, { needs });
    if (!fit(made.rules)) continue;
    left--;
    yield { seed, ...made };
  }
}

const hasSecretStage = (rules) => rules.stages.some(({ name }) => isSecretIn(rules, name));

test.each([
  {
    name: 'secret planning',
    fit: (rules) => !rules.stages && isSecretIn(rules),
    meets: ['cards', 'declaration', 'plan while playing'],
  },
  {
    name: 'secret stages',
    needs: ['stages'],
    fit: hasSecretStage,
    meets: ['plan of an earlier stage'],
  },
  {
    name: 'resources',
    needs: ['control', 'menus', 'resources'],
    fit: (rules) => (rules.stages ? hasSecretStage(rules) : isSecretIn(rules)),
    meets: ['declaration', 'payment'],
  },
  { name: 'waits and fog', needs: ['waits', 'fog'], meets: ['answer', 'cards'] },
])(
  'under random rules with $name, a side’s fork has no trace of a secret',
  ({ needs, fit = () => true, meets }) => {
    const met = new Set();
    for (const { seed, rules, battle } of battles(needs, fit)) {
      const dice = chooser(seed);
      for (let stop = 0; stop < 5 && battle.phase !== 'over'; stop++) {
        playAtRandom(battle, `${seed} ${stop}`, { steps: dice.int(1, 12) });
        if (dice.chance(0.7)) persist(() => battle.runRound());
        if (dice.chance(0.5)) closePlanning(battle, dice);
        const worlds = answered(rules, battle, dice, met) ?? edited(rules, battle, met);
        if (!worlds) continue;
        const before = JSON.stringify(worlds[0].save());
        try {
          const [seen, seenToo] = worlds.map((world) => world.view(side).state.purses);
          expect(seenToo).toEqual(seen);
          const [one, two] = worlds.map((world) => world.fork({ seed, side }));
          const saved = one.save();
          if (!saved.wait) expect(butCounts(two.save())).toEqual(butCounts(saved));
          expect(Battle.load(rules, saved).checksum()).toBe(one.checksum());
          expect(future(rules, two, seed)).toEqual(future(rules, one, seed));
        } catch (cause) {
          throw new Error(`Seed ${seed}, stop ${stop}: ${cause.message}`, { cause });
        }
        expect(JSON.stringify(worlds[0].save())).toBe(before);
      }
    }
    expect([...met]).toEqual(expect.arrayContaining(meets));
  },
);
