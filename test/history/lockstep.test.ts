import { Battle, byInitiative, defineRules } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { listen, ofType } from '../support/battles.js';
import { send } from '../support/random-rules.js';

const rules = defineRules({
  order: byInitiative({ score: (ctx) => (ctx.actor === 'host' ? 2 : 1) }),
  planning: 'onTurn',
  deadline: { ticks: 4 },
  feats: {
    strike: {
      *run(ctx) {
        yield 'swing';
        ctx.state[ctx.actor] += ctx.random.roll('1d20');
      },
    },
  },
});

const newBattle = () =>
  new Battle(rules, { seed: 5, state: { host: 0, guest: 0 }, actors: ['host', 'guest'] });

const turnOf = (actor) => [
  { type: 'declare', actor, action: { feat: 'strike' } },
  { type: 'commit', actor },
];

/** Inputs by frame. The guest lets its first turn time out. */
const INPUTS = new Map([
  [1, turnOf('host')],
  [6, turnOf('host')],
  [8, turnOf('guest')],
]);
const FRAMES = 16;

function playFrame(battle, inputs = []) {
  // A peer that has guessed wrong may refuse an input. The rollback makes up for that.
  for (const input of inputs) send(battle, input);
  battle.tick();
  while (battle.runRound() === 'roundEnd');
}

function playOnTime() {
  const battle = newBattle();
  const events = listen(battle);
  const checksums = Array.from({ length: FRAMES }, (_, frame) => {
    playFrame(battle, INPUTS.get(frame));
    return battle.checksum();
  });
  return { battle, events, checksums };
}

/** The guest's peer, which gets the host's inputs `lag` frames late and guesses that none came. */
function playLate(lag) {
  let battle = newBattle();
  const forks = [];
  const checksums = [];
  const rollbacks = [];
  const isLate = (frame) => INPUTS.get(frame)?.[0].actor === 'host';
  function play(frame, now) {
    forks[frame] = battle.fork();
    playFrame(battle, isLate(frame) && frame + lag > now ? [] : INPUTS.get(frame));
    checksums[frame] = battle.checksum();
  }
  for (let now = 0; now < FRAMES; now++) {
    const from = now - lag;
    if (isLate(from)) {
      const guessed = checksums[from];
      battle = forks[from];
      const events = listen(battle);
      for (let frame = from; frame < now; frame++) play(frame, now);
      rollbacks.push({ from, guessed, events: [...events] });
    }
    play(now, now);
  }
  return { battle, checksums, rollbacks };
}

describe('two peers in lockstep', () => {
  it.each([1, 2, 3, 5, 8])('agree on every frame after inputs came %i frames late', (lag) => {
    const host = playOnTime();
    const guest = playLate(lag);
    expect(ofType(host.events, 'actionEnd')).toHaveLength(3);
    expect(guest.rollbacks).toHaveLength(2);
    for (const { from, guessed } of guest.rollbacks) expect(guessed).not.toBe(host.checksums[from]);
    expect(guest.checksums).toEqual(host.checksums);
    expect(guest.battle.state).toEqual(host.battle.state);
  });

  it('play forward again across a turn change and a timeout', () => {
    const { battle, rollbacks } = playLate(5);
    const story = rollbacks[0].events
      .filter(({ type }) => type === 'turnStart' || type === 'timeout')
      .map(({ type, actor }) => `${type} ${actor}`);
    expect(story).toEqual(['turnStart guest', 'timeout guest', 'turnStart host']);
    expect(battle.checksum()).toBe(playOnTime().battle.checksum());
  });
});
