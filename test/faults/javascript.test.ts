import { Battle, defineRules } from 'roundkeeper';
import { battleStore, delay, DispatchQueue } from 'roundkeeper/store';
import { describe, expect, test } from 'vitest';
import { reactive, ref } from 'vue';
import { smallBattle } from '../support/battles.js';

const settle = () => new Promise((resolve) => setTimeout(resolve));

describe('rules keep `this`', () => {
  test('in every method of a feat, also in a fork and a loaded save', () => {
    class Hit {
      #power = 3;
      targeted = true;
      cost() {
        return this.#power;
      }
      options() {
        return [this.#power];
      }
      canDeclare() {
        return this.#power > 0;
      }
      canRun(_, { target }) {
        return target === this.#power;
      }
      retarget() {
        return this.#power;
      }
      *run(ctx, { target }) {
        yield ctx.state.log.push(target * this.#power);
      }
    }
    const { battle, rules } = smallBattle({ budget: 4, feats: { hit: new Hit() } });
    expect(battle.legalActions('A')).toContainEqual({ feat: 'hit', target: 3 });
    battle.declare('A', { feat: 'hit', target: 1 });
    expect(battle.actorInfo('A').budget).toBe(1);
    for (const each of [battle.fork(), Battle.load(rules, battle.save()), battle]) {
      each.runRound();
      expect(each.state.log).toEqual([9]);
    }
  });

  test('in hooks, effects, the deadline, the codec and the rules themselves', () => {
    class Named {
      constructor(label) {
        this.label = label;
      }
      note(ctx) {
        ctx.state.log.push(this.label);
      }
    }
    class Hooks extends Named {
      roundStart(ctx) {
        this.note(ctx);
        ctx.addEffect({ kind: 'mark', on: 'A' });
      }
    }
    class Mark extends Named {
      turnStart(ctx) {
        this.note(ctx);
      }
      expire(ctx) {
        this.note(ctx);
      }
    }
    class Deadline extends Named {
      ticks = 1;
      onTimeout(ctx) {
        this.note(ctx);
      }
    }
    class Codec extends Named {
      save(state) {
        return { [this.label]: state };
      }
      load(data) {
        return data[this.label];
      }
    }
    class Rules extends Named {
      version = 1;
      planning = 'onTurn';
      feats = {};
      hooks = new Hooks('hook');
      effects = { mark: new Mark('effect') };
      deadline = new Deadline('timeout');
      codec = new Codec('boxed');
      budget() {
        return this.label.length;
      }
      ai(ctx) {
        this.note(ctx);
      }
      view() {
        return this.label;
      }
      migrate(saved) {
        saved.state.boxed.log.push(this.label);
        return saved;
      }
    }
    const rules = defineRules(new Rules('rules'));
    const battle = new Battle(rules, { state: { log: [] }, actors: ['A'] });
    battle.runRound();
    expect(battle.view('A')).toMatchObject({ state: 'rules', actors: [{ budget: 5 }] });
    battle.tick();
    battle.leave('A');
    const log = ['hook', 'effect', 'rules', 'timeout', 'effect'];
    expect(battle.state.log).toEqual(log);
    expect(Battle.load(rules, { ...battle.save(), version: 0 }).state.log).toEqual([
      ...log,
      'rules',
    ]);
  });

  test('and a misspelt field of a class is still an error', () => {
    class Hooks {
      turnStrat = () => {};
    }
    expect(() => defineRules({ feats: {}, hooks: new Hooks() })).toThrow('"turnStart"');
  });
});

describe.each([
  ['a Proxy', (value) => new Proxy(value, {})],
  ['ref', (value) => ref(value).value],
  ['reactive', (value) => reactive({ value }).value],
])('behind %s', (_, wrap) => {
  test('a battle plays, saves and undoes, and its targets are the state’s own', async () => {
    const hit = {
      targeted: true,
      run: (ctx, { target }) => (ctx.state.own = target === ctx.state.unit),
    };
    const made = smallBattle({ feats: { hit } }, { state: { unit: {} }, undo: true, record: true });
    const battle = wrap(made.battle);
    expect(battle.on('change', () => {})).toBe(battle);
    battle.declare('B', { feat: 'wait' });
    battle.undo();
    battle.declare('A', { feat: 'hit', target: battle.state.unit });
    expect(await battle.playRound()).toBe('roundEnd');
    expect(battleStore(battle).getSnapshot().state.own).toBe(true);
    expect(Battle.load(made.rules, battle.save()).checksum()).toBe(battle.fork().checksum());
    expect([Object.keys(battle), JSON.stringify(battle), { ...battle }]).toEqual([[], '{}', {}]);
  });

  test('a dispatch queue runs the very actions that it was given, and clears', async () => {
    const seen = [];
    const queue = wrap(
      new DispatchQueue({ getState() {}, dispatch: (action) => seen.push(action) }),
    );
    const action = { type: 'go' };
    await queue.add(action).execute();
    expect(seen[0]).toBe(action);
    const done = queue.add(delay(60_000)).execute();
    queue.clear();
    await done;
    expect([queue.getLength(), JSON.stringify(queue)]).toEqual([0, '{}']);
  });
});

test.each([
  [
    'all its arguments',
    (present) =>
      (...all) =>
        present(...all),
  ],
  [
    'the rest',
    (present) =>
      (event, ...rest) =>
        present(event, ...rest),
  ],
])(
  'a skip does not reach the finished presentations of a wrapper that passes on %s',
  async (_, wrap) => {
    const { battle } = smallBattle({
      feats: {
        walk: {
          *run() {
            yield* [1, 2];
          },
        },
      },
    });
    const skipped = [];
    battle.declare('A', { feat: 'walk' });
    const present = wrap((event, signal) => {
      if (event.type !== 'cue') return;
      signal.addEventListener('abort', () => skipped.push(event.cue));
      return event.cue === 1 ? settle() : settle().then(() => battle.fastForward());
    });
    await battle.playRound({ present });
    expect(skipped).toEqual([2]);
  },
);

describe('closing a playback', () => {
  test.each(['return', 'throw'])('by %s frees a battle that waits for input', async (how) => {
    const { battle } = smallBattle({ planning: 'onTurn' });
    const events = battle.playback();
    while ((await events.next()).value.type !== 'request');
    const pending = events.next();
    const closed = events[how]('stop').catch((value) => ({ value }));
    expect(battle.runRound()).toBe('waiting');
    expect([(await pending).done, (await closed).value]).toEqual([true, 'stop']);
  });

  test('from a listener leaves the event for the next driver', async () => {
    const { battle } = smallBattle();
    const events = battle.playback();
    battle.once('turnStart', () => void events.return());
    const seen = [];
    for await (const event of events) seen.push(event.type);
    expect([...seen, battle.step().type]).toEqual(['roundStart', 'turnStart']);
  });
});
