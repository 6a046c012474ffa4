import { Window } from 'happy-dom';
import { Battle, byInitiative, bySides, defineRules } from 'roundkeeper';
import { mountInspector } from 'roundkeeper/inspector';
import { openTable } from 'roundkeeper/table';
import { strict } from 'roundkeeper/testing';
import { describe, expect, test } from 'vitest';
import { inspect } from './support/inspector.js';
import { playAtRandom, randomBattle } from './support/random-rules.js';
import { persist, randomInput, send } from './support/random/inputs.js';
import { chooser } from './support/random/pieces.js';

// Focus, keys and layout are tested in a browser.

const TEAM = ['ann', 'bo', 'cy'].map((id) => ({ id, side: 'red' }));

/** A side of three and a wolf. `cast` starts any effect. */
function team(rules = {}, options = {}) {
  const all = defineRules({
    order: bySides(),
    planning: 'onTurn',
    ...rules,
    feats: {
      wave: {
        *run() {
          yield 'hello';
        },
      },
      cast: { options: () => [], run: (ctx, { spec }) => ctx.addEffect(spec) },
      ...rules.feats,
    },
  });
  const battle = new Battle(all, { state: {}, actors: [...TEAM, 'wolf'], seed: 1, ...options });
  battle.runRound();
  return battle;
}

function act(battle, actor, action) {
  if (action) battle.declare(actor, action);
  else battle.commit(actor);
  battle.runRound();
}
const WAVE = { feat: 'wave' };
const cast = (battle, spec) => act(battle, 'ann', { feat: 'cast', spec: { on: 'bo', ...spec } });

test('a mounted inspector does not keep Node running', () => {
  const { body } = new Window().document;
  const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout');
  const before = timers();
  const unmount = mountInspector(team(), body);
  expect(timers()).toEqual(before);
  unmount();
});

test('names a bad option', () => {
  expect(() => inspect(team(), { closeable: true })).toThrow(/"closeable".*closable/);
  for (const name of ['closable', 'open', 'onClose'])
    expect(() => inspect(team(), { [name]: 1 })).toThrow(`${name} must be`);
});

describe('effects', () => {
  const effects = {
    mark: { modify: 'data of the game’s' },
    fury: { layer: 1, modify: { attack: (_, __, value) => value * 2 } },
    silver: { modify: { attack: (_, __, value, { foe }) => value + (foe === 'wolf' ? 2 : 0) } },
    banner: {
      scope: 'side',
      modify: { speed: (_, __, value) => value + 1 },
      triggers: { struck() {} },
      turnEnd() {},
      expire() {},
    },
    dicey: { modify: { luck: (ctx) => ctx.random.int(1, 6) } },
  };
  const swing = { run: (ctx) => ctx.cue(ctx.stat('attack', ctx.actor, 3, { foe: 'wolf' })) };

  test('says what each does, to whom and for how long', () => {
    const battle = team({ effects });
    cast(battle, { kind: 'mark', data: 4 });
    cast(battle, { kind: 'fury', endsWithSource: true });
    cast(battle, { kind: 'banner', until: { at: 'roundEnd' }, endsWithSource: true });
    expect(inspect(battle).effects()).toEqual([
      'Does | nothing itself, but other rules can look for it | Lasts | until a rule removes it, or bo leaves | Data | 4',
      'Modifies | attack (layer 1) | Lasts | until a rule removes it, or bo or ann leaves',
      'Modifies | speed | Triggers | struck | Hooks | turnEnd, expire | Applies to | everyone on side red | Lasts | until the end of round 1, or until ann leaves',
    ]);
  });

  const stages = [{ name: 'move' }, { name: 'fire' }];
  test.each([
    [{ at: 'turnEnd', count: 0 }, ['end of ann’s present turn']],
    [{ at: 'turnEnd', of: 'wolf' }, ['end of wolf’s next turn', 'end of wolf’s present turn']],
    [{ at: 'turnStart' }, ['start of bo’s next turn']],
    [
      { at: 'turnEnd', count: 2 },
      ['end of bo’s 2nd turn to come', 'end of bo’s next turn', 'end of bo’s present turn'],
    ],
    [
      { at: 'turnEnd', of: 'wolf', stage: 'fire' },
      ['end of wolf’s next turn in stage fire', 'end of wolf’s present turn in stage fire'],
    ],
    [{ at: 'roundEnd', count: 3 }, ['end of round 3']],
    [{ at: 'stageEnd', count: 2 }, ['end of the next stage', 'end of the present stage']],
    [
      { at: 'stageEnd', stage: 'fire' },
      ['end of the next fire stage', 'end of the present fire stage'],
    ],
  ])('follows the duration %j to its end', (until, told) => {
    const battle = team({ effects, stages });
    const page = inspect(battle);
    cast(battle, { kind: 'mark', until });
    const said = [];
    for (let effect; ([effect] = page.effects()), effect;) {
      const text = effect.split('until the ')[1];
      if (text !== said.at(-1)) said.push(text);
      if (battle.requests.length) act(battle, battle.requests[0].actor);
      else battle.runRound();
    }
    expect(said).toEqual(told);
  });

  test('unfolds the code of each modifier, trigger and hook, as text', () => {
    const poison = {
      modify: { armour: (_, __, value) => value - 1 },
      triggers: { struck: (ctx) => ctx.cue('<b>ouch</b>') },
      turnStart(ctx) {
        ctx.state.hp -= 3;
      },
    };
    const battle = strict(team({ effects: { ...effects, poison } }));
    for (const kind of ['mark', 'poison']) cast(battle, { kind });
    const page = inspect(battle);
    page.tab('Effects');
    expect(page.text('.fold')).toBe('Code');
    expect(page.all('.listing')).toEqual([]);
    page.click('Code');
    expect(page.all('.listing').map((each) => each.textContent)).toEqual([
      expect.stringMatching(/^modify\.armour\n.*value - 1$/),
      expect.stringMatching(/^triggers\.struck\n.*<b>ouch<\/b>/),
      expect.stringMatching(/^turnStart\n.*\n\s+ctx\.state\.hp -= 3;\n}$/),
    ]);
  });

  test('shows each stat’s steps from the game’s own base and detail, or from a typed base', () => {
    const battle = team({ effects, feats: { swing } });
    const page = inspect(battle);
    for (const kind of ['fury', 'silver']) cast(battle, { kind });
    act(battle, 'bo', { feat: 'swing' });
    expect(page.stats()).toEqual(['3 → 5 by silver #2 → 10 by fury #1']);
    page.type('Base of attack for bo', '7');
    expect(page.stats()).toEqual(['7 → 9 by silver #2 → 18 by fury #1']);
    page.type('Base of attack for bo', 'many');
    expect(page.stats()).toEqual(['The base must be a number.']);
    page.type('Base of attack for bo', '');
    expect(page.stats()).toEqual(['3 → 5 by silver #2 → 10 by fury #1']);
  });

  test('a modifier that throws costs its own row, and the battle stays as it was', () => {
    const battle = strict(team({ effects }));
    for (const kind of ['dicey', 'banner']) cast(battle, { kind });
    const before = [battle.revision, battle.checksum()];
    const page = inspect(battle);
    expect(page.stats()).toEqual([
      '10 → 11 by banner #2',
      expect.stringContaining('effects.dicey.modify.luck'),
      '10 → 11 by banner #2',
      '10 → 11 by banner #2',
    ]);
    expect(page.text('#panel')).toContain('the base is only an example');
    expect([battle.revision, battle.checksum()]).toEqual(before);
  });
});

describe('a side that acts together', () => {
  function midTurn(battle) {
    act(battle, 'cy', WAVE);
    act(battle, 'bo', WAVE);
    act(battle, 'cy');
    return battle;
  }
  const MID_TURN = [
    'cy done | was open together; its input came first',
    'bo open | open together; its input came after cy’s',
    'ann open | open together; no input yet',
    'wolf | side wolf follows side red',
  ];

  test('is said to be open together, in the order of its inputs, and stays in view', () => {
    const battle = team({}, { record: true });
    const page = inspect(battle);
    midTurn(battle);
    expect(page.turns()).toEqual(MID_TURN);
    expect(page.text('#panel')).toContain('The turns of ann and bo are open together.');
    battle.declare('bo', WAVE);
    while (battle.step().type !== 'cue');
    page.tab('Round');
    expect(page.text('.status')).toBe('Round 1 playing 2 turns open together bo acts');
    battle.runRound();
    for (const id of ['ann', 'bo', 'wolf']) act(battle, id);
    expect(page.turns().slice(2)).toEqual([
      'ann done | was open together; it committed after bo',
      'wolf done | side wolf follows side red',
    ]);
    battle.runRound();
    expect(page.turns()).toHaveLength(4);
    expect(page.turns().join()).not.toContain('done');
  });

  test('is explained to an inspector that came late, as far as that can be known', () => {
    expect(inspect(midTurn(team({}, { record: true }))).turns()).toEqual(MID_TURN);
    expect(inspect(midTurn(team())).turns().slice(0, 2)).toEqual([
      'cy done | played before the inspector was watching',
      'ann open | open together; no input seen yet',
    ]);
  });

  test('tells the ai’s choices from inputs, and a side that planned ahead from both', () => {
    const ai = (ctx) => (ctx.actor === 'bo' ? [WAVE] : undefined);
    const battle = team({ ai }, { record: true });
    expect(inspect(battle).turns()[0]).toBe(
      'bo done | was open together; the ai chose for it first',
    );
    expect(inspect(team({ planning: 'free' }, { record: true })).turns()[1]).toBe(
      'bo done | ann joined side red first',
    );
  });
});

test('keeps the reason of a finished turn, and folds those of a large battle', () => {
  const order = byInitiative({ score: (ctx) => 100 - ctx.actor });
  const battle = team({ order }, { actors: Array.from({ length: 20 }, (_, at) => at) });
  const page = inspect(battle);
  for (let id = 0; id < 15; id++) act(battle, id);
  expect(page.turns()[0]).toBe('3 done | scores 97, below 2’s 98');
  expect(page.turns()[12]).toBe('15 open | scores 85, below 14’s 86');
  page.click('Show earlier turns (3)');
  expect(page.turns()).toHaveLength(20);
});

describe('the controls', () => {
  const offIn = (page) => (
    page.tab('Round'),
    Object.fromEntries(
      page
        .all(':disabled')
        .map((each) => [each.textContent || each.getAttribute('aria-label'), page.whyOff(each)]),
    )
  );

  test('are off, with a reason, where they would be refused', () => {
    const canCommit = (ctx) => ctx.actor !== 'ann' || 'Ann must stay.';
    expect(offIn(inspect(team({ canCommit })))).toEqual({
      Step: 'Step and Run: The battle waits for an input.',
      Run: 'Step and Run: The battle waits for an input.',
      Undo: 'Undo and Redo: The battle needs undo: true.',
      Redo: 'Undo and Redo: The battle needs undo: true.',
      Seek: 'Seek and Play from here: The battle needs record: true.',
      'Play from here': 'Seek and Play from here: The battle needs record: true.',
      Commit: 'Commit: Ann must stay.',
    });
    const roll = { run: (ctx) => ctx.random.int(1, 6) };
    const battle = team({ feats: { roll } }, { undo: true, record: true });
    const page = inspect(battle);
    page.click('roll');
    expect(Object.keys(offIn(page))).toEqual(['Redo', 'Play from here']);
    page.click('Run');
    expect(offIn(page).Undo).toMatch(/cannot be undone.*dice/);
  });

  test('ask before they drop the future', () => {
    const battle = team({}, { record: true });
    for (const id of ['ann', 'bo']) act(battle, id, WAVE);
    const whole = battle.recording();
    const page = inspect(battle);
    page.type('Seek', '0');
    page.click('Play from here');
    expect(page.text('[role=alertdialog]')).toContain('drop all that follows, with 2 inputs');
    page.click('Keep it', 'Play from here');
    // The question was about another place.
    page.type('Seek', '1');
    expect(page.all('[role=alertdialog]')).toEqual([]);
    expect(battle.recording()).toEqual(whole);
    page.click('Play from here', 'Drop it');
    expect([battle.replaying, battle.recording().inputs]).toEqual([false, []]);
  });

  test('fold a feat that has many actions', () => {
    const options = () => Array.from({ length: 30 }, (_, at) => at);
    const canDeclare = (_, { target }) => target < 20 || 'Too far';
    const walk = { targeted: true, options, canDeclare, run() {} };
    const battle = team({ feats: { walk } }, { actors: ['ann'] });
    const page = inspect(battle);
    page.click('Refused actions');
    expect(page.text('section button')).toMatch(/wave\nwalk 20\nCommit\nRefused actions\nwalk 10/);
    page.click('walk 20', 'walk → 19');
    expect(battle.queued('ann')).toMatchObject([{ action: { target: 19 } }]);
  });
});

describe('the log', () => {
  const feats = { call: { run: (ctx) => (ctx.actNext('wolf'), ctx.cue('here')) } };

  test('goes on while the inspector is closed, and ends when it is unmounted', () => {
    const battle = team();
    const page = inspect(battle, { closable: true });
    const { inspector } = page;
    act(battle, 'ann', WAVE);
    const before = page.log();
    inspector.close();
    act(battle, 'bo', WAVE);
    expect(inspector.isOpen).toBe(false);
    inspector.open();
    expect(page.text('[aria-selected=true]')).toBe('Log');
    expect(page.log().slice(0, before.length)).toEqual(before);
    expect(page.log()).toContain('R1 cue bo · hello');
    inspector();
    inspector.open();
    expect(inspector.isOpen).toBe(false);
  });

  test.each([true, false])('comes back with redo, where record is %s', (record) => {
    const battle = team({ feats }, { undo: true, record });
    const page = inspect(battle);
    act(battle, 'ann', { feat: 'call' });
    act(battle, 'bo', WAVE);
    const shown = () => [page.log(), page.edits(), page.turns()];
    const whole = shown();
    expect(whole[1]).toHaveLength(1);
    page.click('Undo', 'Undo');
    expect([page.log().join(), page.edits()]).toEqual([expect.not.stringContaining('cue'), []]);
    page.click('Redo', 'Redo');
    expect(shown()).toEqual(whole);
  });

  test('is filled in from a recording, after mounting again and after a seek', () => {
    const rules = defineRules({ feats });
    const battle = new Battle(rules, { state: {}, actors: ['ann', 'bo', 'wolf'], record: true });
    const first = inspect(battle);
    for (let round = 0; round < 12; round++) act(battle, 'ann', { feat: 'call' });
    const whole = [first.log(), first.edits()];
    first.inspector();
    const second = inspect(battle);
    expect([second.log(), second.edits()]).toEqual(whole);
    const replay = Battle.replay(rules, battle.recording());
    const third = inspect(replay);
    for (const at of [100, 30, 140, Infinity]) replay.seek(at);
    expect([third.log(), third.edits()]).toEqual(whole);
  });

  test('is the same after a table has shown it again from any place', async () => {
    const battle = team({ feats }, { record: true, undo: true });
    act(battle, 'ann', { feat: 'call' });
    act(battle, 'bo', WAVE);
    const page = inspect(battle);
    const table = openTable(battle);
    const [whole, end] = [[page.log(), page.edits()], battle.position];
    for (const { at } of battle.marks()) {
      battle.seek(at);
      await expect.poll(() => battle.position).toBe(end);
      expect([page.log(), page.edits()]).toEqual(whole);
    }
    await table.close();
  });

  test('says so if the recording does not play again', () => {
    const battle = team({}, { record: true, actors: ['ann'] });
    battle.state.cheat = true;
    act(battle, 'ann');
    const page = inspect(battle);
    page.tab('Log');
    expect(page.text('#panel')).toContain('Some events are missing');
  });
});

describe('under random rules', () => {
  const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

  test.each(SEEDS)('a late inspector tells what an early one does: seed %i', (seed) => {
    const { battle } = randomBattle(seed, { record: true });
    const early = inspect(battle);
    playAtRandom(battle, seed, { steps: 60 });
    while (battle.currentAction && persist(() => battle.step()));
    const before = [battle.revision, battle.checksum()];
    const late = inspect(battle);
    const told = (page) => [page.turns(), page.edits(), page.effects(), page.log()];
    expect(told(late)).toEqual(told(early));
    expect([battle.revision, battle.checksum()]).toEqual(before);
  });

  test.each(SEEDS)('a control is off exactly when it cannot work: seed %i', (seed) => {
    const { battle } = randomBattle(seed, { record: true, undo: true });
    const page = inspect(battle);
    const dice = chooser(`press ${seed}`);
    for (let press = 0; press < 40 && battle.phase !== 'over'; press++) {
      page.tab('Round');
      for (const each of page.all(':disabled')) expect(page.whyOff(each)).toMatch(/: \S/);
      expect(page.button('Undo').disabled).toBe(!battle.canUndo());
      expect(page.button('Redo').disabled).toBe(!battle.canRedo());
      if (page.button('Step').disabled) expect(battle.step()).toBeUndefined();
      const buttons = page.all('header button, [aria-label=Requests] .bar button');
      dice.pick(buttons.filter(({ disabled }) => !disabled))?.click();
      // The random rules throw on purpose.
      expect(page.text('[role=alert]')).toMatch(/^$|on purpose|no meaning under|in \d+ steps/);
      if (dice.chance(0.2)) send(battle, randomInput(battle, dice));
      if (dice.chance(0.5) || persist(() => battle.runRound()) !== 'waiting') continue;
      page.tab('Round');
      expect(page.button('Step').disabled).toBe(true);
    }
  });
});
