// Calls of what commit 10b7ffa added. Those of the older exports are in test/released.
import * as core from 'roundkeeper';
import * as ai from 'roundkeeper/ai';
import { mountInspector } from 'roundkeeper/inspector';
import * as testing from 'roundkeeper/testing';
import { rules, type Game, type Unit } from './games.js';

/** `is<T>(value)` compiles only if the value is a `T`. */
declare function is<T>(...values: T[]): void;

const options: core.BattleOptions<Game> = {
  state: { hp: { knight: 5, ogre: 5 } },
  actors: ['knight', { id: 'ogre', takesTurns: false }],
};
const battle: core.Battle<Game> = testing.strict(new core.Battle(rules, options));
const hit = { feat: 'hit', target: 'ogre' } as const;

battle.uncommit('knight');
battle.choose('knight', [0]);
battle.seek(battle.position);
battle.rewind(0);
battle.redo('red');
battle.on('event', (event) => is<core.SeenEvent<Game> | undefined>(battle.viewEvent(event, 0)));
is<boolean>(battle.canRedo(), battle.canRedo('red'));
is<'move' | 'fire' | undefined>(battle.stage, battle.forecast(1)[0]?.stage);
is<core.Mark<Game>[]>(battle.marks());
is<core.PlayerInput<Game>[]>(battle.legalInputs(), battle.legalInputs('red'));
is<core.Input<Game>[] | undefined>(battle.rewound?.inputs);
is<core.SeenView<Game>>(battle.view('red'));
is<core.SeenAction<Game> | undefined>(battle.view('red').currentAction?.action);
is<core.ChoiceRequest<Game>[]>(battle.requests.filter((request) => request.kind === 'choose'));
is<number>(
  battle.query('ogre', (ctx) => ctx.stat('speed', ctx.actor, 1)),
  battle.actorInfo('ogre').budget,
);
is<core.Battle<Game>>(
  battle.fork({ side: 'red', seed: 1 }),
  core.Battle.replay(rules, '{}', { undo: true }),
);
is<() => void>(mountInspector(battle, document.body));

const seen: ai.Preview<Game> = ai.preview(battle, 'knight', hit, { rolls: [6], seed: 1, side: 0 });
const damage: ai.Odds<number> = ai.odds(battle, 'knight', hit, ({ state }) => state.hp.ogre, {
  limit: 9,
  samples: 9,
  side: 0,
});
is<core.BattleEvent<Game>[]>(seen.events);
is<boolean>(damage.exact);
is<number[]>(damage.outcomes.map(({ value, chance }) => value * chance));

const bot: ai.SearchBot<Game> = ai.searchBot<Game>({
  score: ({ state }, side) => (side === 'red' ? state.hp.knight : state.hp.ogre),
  iterations: 10,
  seed: 1,
  depth: 5,
  playout: (copy, side) => copy.legalInputs(side)[0],
});
const { signal } = new AbortController();
const autoplay: ai.AutoplayOptions<Game> = { sides: ['red'], decide: bot.decideAsync, signal };
void ai.autoplay(battle, autoplay);
is<core.PlayerInput<Game>>(bot.decide(battle, 0), await bot.decideAsync(battle, 0, { signal }));

const rig: testing.Rig<Game> = testing.rig(rules, {
  ...options,
  rolls: [1],
  picks: [0, [1], hit, null],
  setup: (ctx) => ctx.leave('ogre'),
});
is<core.BattleEvent<Game>[]>(rig.play('knight', hit, { rolls: [2] }));
is<Unit[]>(rig.battle.actors());
const report: testing.CheckReport = testing.checkRules(rules, (seed) => ({ ...options, seed }), {
  games: 1,
  seed: 1,
  rounds: 2,
});
is<number>(report.games, report.ended, report.rounds, report.inputs, report.warnings.length);
export const isFinding = (error: unknown): error is Error =>
  error instanceof testing.CheckError || error instanceof testing.StrictError;
