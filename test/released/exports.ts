// With games.ts and switches.ts, this uses every export that commit f943d72 had.
import * as core from 'roundkeeper';
import * as board from 'roundkeeper/board';
import * as ecs from 'roundkeeper/ecs';
import * as store from 'roundkeeper/store';
import { extendedBattle, ownBattle, rules, untypedBattle, type Game, type Unit } from './games.js';
import { onEvent, onRefusal, onTypedEvent, onTypedInput, onTypedRequest } from './switches.js';

/** `is<T>(value)` compiles only if the value is a `T`. */
declare function is<T>(...values: T[]): void;

const spec: core.ActorSpec<Game> = { id: 'ogre', side: 0, deck: [{ id: 1, art: 'club' }] };
const options: core.BattleOptions<Game> = {
  state: { hp: { knight: 5, ogre: 5 } },
  actors: ['knight', spec],
  seed: 1,
  record: true,
  undo: true,
};
const battle = new core.Battle(rules, options);
const action: core.ActionInput<Game> = { target: 'ogre', card: [1] };
const input: core.Input<Game> = { type: 'declare', actor: 'knight', action, request: 1 };
const play: core.PlayOptions<Game> = { present: onTypedEvent, presentTimeout: 10 };

battle.retract('knight', battle.declare('knight', action));
battle.commit('knight');
battle.react('knight', null);
battle.activate('knight');
battle.tick(2);
battle.join(spec, { late: 'next' });
battle.leave('ogre');
battle.fastForward();
battle.undo('red');
onTypedInput(input);
battle.requests.map(onTypedRequest);
is<core.ActionId>(battle.perform('ogre', { feat: 'rest' }));
is<core.ApplyResult>(battle.apply(input, { side: 'red' }));
is<'waiting' | 'roundEnd' | 'battleEnd'>(battle.runRound());
is<'roundEnd' | 'battleEnd'>(await battle.playRound(play));
is<'idle' | 'planning' | 'playing' | 'over'>(battle.phase, battle.view('red').phase);
is<Unit | undefined>(battle.active, battle.result?.winner, ...battle.actors('red'));
is<number>(battle.round, battle.revision, battle.state.hp.ogre, battle.view(0).state.own);
is<boolean>(battle.replaying, battle.canUndo());
is<string>(battle.checksum());
is<core.ActorAction<Game> | undefined>(battle.currentAction);
is<core.ActorInfo<Game>>(battle.actorInfo('ogre'));
is<core.QueuedAction<Game>[]>(battle.queued('ogre'));
is<core.Action<Game>[]>(battle.legalActions('ogre'));
is<core.ForecastEntry<Game>[]>(battle.forecast(3));
is<core.BattleView<Game>>(battle.view('red'));
is<core.ActorView<Game>[]>(battle.view('red').actors);
is<core.BattleEvent<Game> | undefined>(battle.step());
is<core.SavedBattle>(battle.save(), battle.recording().start);
is<core.Recording>(battle.recording());
is<core.Battle<Game>>(
  battle.fork({ seed: 'x' }),
  core.Battle.load(rules, '{}', { record: battle.recording(), undo: true }),
  core.Battle.replay(rules, '{}'),
  battle.on('cue', (event: core.BattleEvent<Game, 'cue'>) => event.cue.shake),
  battle.once('change', (event: core.ListenerArguments<Game>['change']) => event.revision),
  battle.off('error', (error: unknown) => error),
);
for await (const event of battle.playback()) onTypedEvent(battle.viewEvent(event, 0) ?? event);
for await (const event of ownBattle.playback()) onTypedEvent(event);
for await (const event of extendedBattle.playback()) onTypedEvent(event);
for await (const event of untypedBattle.playback()) onEvent(event);

/** Code that serves any game. */
export function playOut<G extends core.GameTypes>(any: core.Battle<G>): core.BattleEvent<G>[] {
  const events: core.BattleEvent<G>[] = [];
  any.on('turnStart', (event) => any.commit(event.actor));
  for (let event; (event = any.step());) if (event.type !== 'cue') events.push(event);
  for (const request of any.requests) if (request.kind === 'react') any.react(request.actor, 0);
  return events;
}

const until: core.Until<Game> = { at: 'roundEnd', of: 'ogre', count: 2 };
is<core.EffectSpec<Game>>({ kind: 'burn', data: { heat: 1 }, on: 'ogre', until });
is<core.EffectId | undefined>(battle.actorInfo('ogre').effects[0]?.id);
is<core.Id>('a', 0);
is<core.Order<Game>>(
  core.bySides({ activation: 'alternate' }),
  core.byCharge<Game>({
    speed: (ctx) => ctx.state.hp[ctx.actor],
    start: () => 0,
    spend: (_ctx, { charge, actions }) => charge - actions.length,
    threshold: 10,
    roundLength: 5,
  }),
);

export function explain(error: unknown): unknown {
  if (error instanceof core.RefusedError) return onRefusal(error.code);
  if (error instanceof core.RuleError) return [error.round, error.actor, error.action?.feat];
  if (error instanceof core.LimitError) return [error.round, error.feats.join()];
  if (error instanceof core.ReplayError) return error.round;
  if (error instanceof core.SaveError) return error.path;
}

const rand: core.RandomFn = core.makeSeededRng('seed');
declare const random: core.Random;
is<number>(random.float(), random.int(1, 2), random.roll('d6'), ...random.shuffle([1]));

const card: core.Card = { id: 1, feat: 'hit' };
const deck: core.Deck<core.Card> = core.makeDeck([card], rand);
const turnOver: core.MoveAllOptions = { reverse: true };
core.addCard(deck, card, 'random', rand);
core.reshuffle(deck, rand);
is<boolean>(core.discardCard(deck, card), core.removeCard(deck, card));
is<boolean>(core.moveItem(deck.hand, deck.reserved, card, 0));
is<core.Card[]>(core.drawCards(deck, 2, rand), core.discardHand(deck), core.shuffle([card], rand));
is<core.Card[]>(core.moveTop(deck.draw, deck.removed, 1));
is<core.Card[]>(core.moveAll(deck.discard, deck.draw, turnOver));

const order: core.TurnOrder<number> = core.makeTurnOrder([0, 1], 1);
const clock: core.TurnClock = core.makeTurnClock(order, 5);
const policy: core.TurnPolicy = 'rotateUnlessScored';
core.addSeat(order, 2, 0);
core.passTurnTo(order, 2);
core.reverseTurns(order);
core.resizeSeats(clock, 3);
is<boolean>(core.advanceTurn(order, 1), core.removeSeat(order, 2));
is<number | undefined>(core.currentSeat(order), core.nextSeat(order), core.ticksRemaining(clock));
is<core.TurnOutcome>(core.tickTurn(clock, policy), core.recordPlayedTurn(clock, policy, true));

interface Link extends core.ListNode<Link> {
  name: string;
}
const list = new core.IntrusiveList<Link>();
list.push({ name: 'a' });
is<Link | undefined>(list.first, list.last, list.shift(), ...list, ...list.reversed());

const rows: board.DiagramRow[] = ['#.', ['#', ['.', 1]]];
const legend: board.Legend<string> = { '#': (at: board.Place) => `${at.row}${at.column}` };
is<board.Board<string>>(board.boardFromDiagram(rows, legend));

const world = new ecs.EcsWorld();
const hp: ecs.ComponentDef<number> = { name: 'hp', parse: Number };
const tag: ecs.TagDef = { name: 'hero' };
const tags: ecs.TurnCyclerTags = { controlled: tag, activeTurn: tag };
const turnWorld: ecs.TurnWorld = world;
const item: ecs.EntityId = world.createEntity();
ecs.installPiles(world);
const pile = ecs.createPile(world, [item]);
ecs.addToPile(world, pile, item, 0);
ecs.shufflePile(world, pile, rand);
is<ecs.ComponentStore<number>>(world.registerComponent(hp));
is<ecs.TagStore>(world.registerTag(tag));
is<ecs.SavedWorld>(world.toJSON());
is<ecs.Pile | undefined>(world.getStore(ecs.PileDef).get(pile));
is<ecs.InPile | undefined>(world.getStore(ecs.InPileDef).get(item));
is<boolean>(new ecs.TurnCycler(turnWorld, tags).advance(), ecs.removeFromPile(world, item));
is<number>(ecs.pileSize(world, pile), ecs.indexInPile(world, item), ...ecs.pileItems(world, pile));
is<ecs.EntityId | undefined>(ecs.pileTop(world, pile), ecs.pileOf(world, item));
is<ecs.EntityId[]>(ecs.movePileTop(world, pile, pile, 1));
is<ecs.EntityId[]>(ecs.movePileAll(world, pile, pile, turnOver));

const watched: store.BattleStore<Game> = store.battleStore(battle);
const step: store.Step<number> = store.maybe((n: number) => n > 0, { type: 'add' });
const queue = new store.DispatchQueue({ getState: () => 1, dispatch() {} }, { duration: 5 });
is<store.BattleSnapshot<Game>>(watched.getSnapshot());
is<store.PendingAction | null>(store.pendingActionReducer(null, { type: 'add' }));
await queue.add([step, store.delay(step, 5)]).execute();
