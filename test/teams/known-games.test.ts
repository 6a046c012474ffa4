import { readFileSync } from 'node:fs';
import { byBeats, byCharge, byInitiative, byLineup, bySides } from 'roundkeeper';
import { expect, test } from 'vitest';
import { finishRound, ofType, turnsOf } from '../support/battles.js';
import { ACT, asked, play, teamBattle, TEAMS } from './support.js';

// The settings come from the manual's table: the code that opens each cell is evaluated here.

/** By game, the source of each of its lines' settings. */
function readTable() {
  const page = readFileSync(new URL('../../docs/turn-order.md', import.meta.url), 'utf8');
  const [table] = page.slice(page.indexOf('| a game like')).split('\n\n');
  const games = new Map();
  let lines;
  for (const row of table.split('\n').slice(2)) {
    const [, game, ...cells] = row.split('|').map((cell) => cell.trim());
    const [order, planning, rest] = cells.map((cell) => /^`(.+?)`/.exec(cell)?.[1]);
    if (game) games.set(game.replace(/\[(.+)\]\(.+\)/, '$1'), (lines = []));
    const parts = [order && `order: ${order}`, planning && `planning: ${planning}`, rest];
    lines.push(`{ ${parts.filter(Boolean).join(', ')} }`);
  }
  return games;
}

const TABLE = readTable();

/** `own` holds what a row leaves to the game, such as `score`. */
function settingsOf(game, own = {}) {
  const scope = { byBeats, byCharge, byInitiative, byLineup, bySides, ...own };
  const lines = TABLE.get(game).map((source) =>
    new Function(...Object.keys(scope), `return ${source}`)(...Object.values(scope)),
  );
  return lines.length > 1 ? { stages: lines } : lines[0];
}

const scoring = (scores) => (ctx) => scores[ctx.actor];
const score = scoring({ X: 4, A: 3, B: 2, Y: 1 });
const deeds = (events) =>
  ofType(events, 'actionEnd')
    .map(({ actor }) => actor)
    .join('');
const [MOVE, FIRE] = [{ feat: 'move' }, { feat: 'fire' }];

/** Plays a round in which everyone declares once when asked. Gives who was asked together. */
function askedInRound(battle, actionOf = () => ACT) {
  const groups = [];
  while (battle.runRound() === 'waiting') {
    const { requests } = battle;
    groups.push(requests.map(({ actor }) => actor ?? '?').join(''));
    for (const { kind, actor, options } of requests) {
      if (kind === 'activate') battle.activate(options.at(-1));
      else {
        battle.declare(actor, actionOf(actor));
        battle.commit(actor);
      }
    }
  }
  return groups.join(' ');
}

const GAMES = {
  'Dungeons & Dragons'(settings) {
    const scores = { X: 4, A: 3, B: 2, Y: 1 };
    const { battle } = teamBattle(settings({ score: scoring(scores) }));
    expect(askedInRound(battle)).toBe('X A B Y');
    scores.Y = 20;
    expect(askedInRound(battle)).toBe('X A B Y');
  },

  'Vampire: The Masquerade (Revised)'(settings) {
    const scores = { X: 4, A: 3, B: 2, Y: 1 };
    const { battle, events } = teamBattle(settings({ score: scoring(scores) }));
    expect([askedInRound(battle), deeds(events)]).toEqual(['Y B A X', 'XABY']);
    scores.Y = 20;
    expect(askedInRound(battle)).toBe('B A X Y');
  },

  Gloomhaven(settings) {
    const cards = { A: 70, B: 12, X: 45, Y: 90 };
    const reserved = [];
    const feats = {
      pick: { run: (ctx, { pair }) => ctx.enqueue({ feat: 'play', card: pair }) },
      play: {
        waits: true,
        *run(ctx) {
          ctx.ask(ctx.actor);
          yield* ctx.playQueued();
        },
      },
    };
    const score = (ctx) => -ctx.queued(ctx.actor)[0].action.card[0];
    const { battle } = teamBattle(
      { ...settings({ score }), feats, deck: { handSize: 2 } },
      (ctx) => reserved.push(ctx.deck(ctx.actor).reserved.length),
      { actors: TEAMS.map((actor) => ({ ...actor, deck: [{ id: cards[actor.id] }, { id: 1 }] })) },
    );
    const choose = (actor) =>
      battle.stage === 'pick' ? { feat: 'pick', pair: [cards[actor], 1] } : ACT;
    expect([askedInRound(battle, choose), reserved]).toEqual(['ABXY B X A Y', [2, 2, 2, 2]]);
    expect(battle.actorInfo('A').deck.discard).toHaveLength(2);
  },

  Pokémon(settings) {
    const speeds = { X: 4, A: 3, B: 2, Y: 1 };
    const tailwind = () => (speeds.Y = 9);
    const { battle, events } = teamBattle(settings({ score: scoring(speeds) }), tailwind);
    expect([askedInRound(battle), deeds(events)]).toEqual(['ABXY', 'XYAB']);
    Object.assign(speeds, { A: 9, B: 9, X: 9 });
    const orders = [1, 2, 3, 4].map(() => (askedInRound(battle), deeds(events).slice(-4)));
    expect(new Set(orders).size).toBeGreaterThan(1);
  },

  'XCOM, Fire Emblem'(settings) {
    const { battle, events } = teamBattle(settings());
    for (const actor of 'BAB') play(battle, actor);
    expect(() => battle.declare('B', ACT)).toThrow(/has 0 left/);
    for (const actor of 'AB') battle.commit(actor);
    expect([deeds(events), asked(battle)]).toEqual(['BAB', ['X', 'Y']]);
  },

  'Kill Team'(settings) {
    expect(askedInRound(teamBattle(settings()).battle)).toBe('? B ? Y A X');
  },

  'Final Fantasy Tactics, most roguelikes'(settings) {
    const { battle } = teamBattle(settings({ speed: scoring({ A: 25, B: 1, X: 15, Y: 1 }) }));
    expect(askedInRound(battle)).toBe('A X A');
  },

  'an auto-battler'(settings) {
    const { battle, events } = teamBattle(settings({ ai: () => ACT }));
    expect([battle.runRound(), deeds(events)]).toEqual(['roundEnd', 'ABXY']);
  },

  "Baldur's Gate 3"(settings) {
    function lineup(ctx) {
      const groups = [];
      for (const id of ctx.actors().sort((a, b) => score({ actor: b }) - score({ actor: a }))) {
        const last = groups.at(-1);
        if (last && ctx.sideOf(last[0]) === ctx.sideOf(id)) last.push(id);
        else groups.push([id]);
      }
      return groups;
    }
    expect(askedInRound(teamBattle(settings({ lineup })).battle)).toBe('X AB Y');
  },

  'Slay the Spire'(settings) {
    const ai = (ctx) => (ctx.actor === 'A' ? undefined : { feat: 'maul' });
    const deck = Array.from({ length: 10 }, (_, id) => ({ id }));
    const { battle, events } = teamBattle(
      { ...settings({ ai }), feats: { maul: { cost: 3, run() {} } } },
      undefined,
      { actors: [{ id: 'A', deck }, ...TEAMS.slice(2)] },
    );
    const hand = () => battle.actorInfo('A').deck.hand;
    for (let i = 0; i < 3; i++) play(battle, 'A', { ...ACT, card: hand()[0].id });
    expect(() => battle.declare('A', { ...ACT, card: hand()[0].id })).toThrow(/has 0 left/);
    finishRound(battle);
    battle.runRound();
    expect([deeds(events), hand().length]).toEqual(['AAAXY', 5]);
  },

  'Frozen Synapse'(settings) {
    const shoot = (ctx) => ctx.leave({ A: 'X', X: 'A', B: 'Y', Y: 'B' }[ctx.actor]);
    const { battle } = teamBattle(settings(), shoot);
    expect([askedInRound(battle), battle.actors()]).toEqual(['ABXY', []]);
  },

  BattleTech(settings) {
    const lineup = (ctx) =>
      ['them', 'us', 'them', 'us'].map((side) => ({ pick: ctx.actors(side) }));
    const fire = { run: (ctx) => ctx.leave({ A: 'X', X: 'A' }[ctx.actor] ?? 'nobody') };
    const feats = { move: { run() {} }, fire };
    const { battle } = teamBattle({ ...settings({ lineup }), feats });
    const order = askedInRound(battle, () => (battle.stage === 'move' ? MOVE : FIRE));
    expect([order, battle.actors()]).toEqual(['? Y ? B X A Y X B A', ['B', 'Y']]);
  },

  'X-Wing'(settings) {
    const feats = { move: { run() {} }, fire: { run() {} } };
    const { battle, events } = teamBattle({ ...settings({ score }), feats });
    const order = askedInRound(battle, () => (battle.stage === 'dials' ? MOVE : FIRE));
    expect([order, deeds(events)]).toEqual(['ABXY X A B Y', 'YBAX' + 'XABY']);
    expect(turnsOf(events)).toHaveLength(8);
  },
};

test('the table and these tests name the same games', () => {
  expect([...TABLE.keys()]).toEqual(Object.keys(GAMES));
});

test.each(Object.keys(GAMES))("the table's settings play like %s", (game) => {
  GAMES[game]((own) => settingsOf(game, own));
});
