// Plays a battle on at random, and writes down each call with its outcome.
import { outcome, viaJson, VIEWERS, watch } from '../play.js';
import { anAction, anEntrant, IDS, SIDES, somePicks } from '../rules/pieces.js';
import { inspect, met, nextUndo } from './unpinned.js';

function aDeed(dice, { state }, actors) {
  const action = { ...anAction(dice, state, actors), unit: dice.int(0, 1) };
  return action.feat === 'smite' ? { ...action, target: dice.int(0, 1) } : action;
}

function anInput(battle, dice, { kind }, rules) {
  const { pick, int, chance } = dice;
  const actors = battle.actors();
  const isRandom = kind === 'random';
  if (isRandom && (actors.length < 2 || chance(0.05))) {
    const actor = anEntrant(dice, battle.state, pick(IDS));
    return { type: 'join', actor, late: pick(['next', 'nextRound']) };
  }
  if (isRandom && chance(0.03)) return { type: 'leave', actor: pick(actors) };
  if (isRandom && chance(0.07))
    return { type: 'perform', actor: pick(actors), action: aDeed(dice, battle, actors) };
  if (rules.deadline && chance(isRandom ? 0.3 : 0.15)) return { type: 'tick', count: int(1, 3) };
  const ready = actors.filter((id) => battle.actorInfo(id).committed);
  if (ready.length && chance(battle.phase === 'planning' ? 0.15 : 0.01))
    return { type: 'uncommit', actor: pick(ready) };
  const request = pick(battle.requests);
  if (rules.deadline && request && request.kind !== 'declare' && chance(0.15))
    return { type: 'tick', count: request.ticksLeft + (request.bankLeft ?? 0) - int(0, 1) };
  if (request?.kind === 'activate') return { type: 'activate', actor: pick(request.options) };
  const actor = request ? request.actor : pick(actors);
  if (request?.kind === 'choose') {
    const indices = chance(0.1) ? [int(0, 2), int(0, 2)] : somePicks(dice, request);
    return { type: 'choose', actor, indices };
  }
  if (request?.kind === 'react')
    return { type: 'react', actor, index: chance(0.3) ? null : int(1, request.options.length) - 1 };
  if (battle.queued(actor).length && chance(0.1)) return { type: 'retract', actor };
  const legal = pick(outcome(battle, ['legalActions', actor]).gives ?? []);
  if (request && chance(legal ? (battle.queued(actor).length ? 0.6 : 0.25) : 0.85))
    return { type: 'commit', actor };
  const card = chance(0.25) ? { card: int(0, 3) } : {};
  if (!isRandom) return { type: 'declare', actor, action: { feat: 'sneak', ...legal, ...card } };
  return { type: 'declare', actor, action: { ...aDeed(dice, battle, actors), ...card } };
}

export function playScript(battle, dice, { game, rules, undo, seeks }) {
  const { pick, int, chance } = dice;
  const run = watch(battle, game);
  const script = [];
  function call(...values) {
    script.push({ call: viaJson(values), ...run(values) });
    inspect(battle);
    return script.at(-1);
  }
  function read() {
    const ofActor = ['actorInfo', 'queued', 'legalActions', 'stat'].map((name) => [
      name,
      pick(battle.actors()) ?? 'a',
    ]);
    const view = rules.fog ? [] : [['view', pick(SIDES)]];
    call(...pick([['status'], ['status'], ['forecast', 6], ['legalInputs'], ...view, ...ofActor]));
  }
  function send() {
    const input = anInput(battle, dice, game, rules);
    const listed = chance(0.15) && outcome(battle, ['legalInputs']).gives?.length;
    if (listed) call('applyListed', int(0, listed - 1));
    else if (input.action?.unit !== undefined || chance(0.8)) call('send', input);
    else {
      const request = battle.requests.find(({ actor }) => actor === input.actor);
      const sender = pick([{}, {}, { side: request?.side ?? pick(SIDES) }]);
      call('apply', { ...input, request: request?.id }, sender);
    }
    if (input.type === 'tick' && chance(0.5)) call('status');
  }
  /** Redo is pinned only straight after undos of one side, and neither is pinned across a tick. */
  function undoSome() {
    const side = chance(0.5) ? [pick(['red', 'blue'])] : [];
    const first = nextUndo(battle, ...side);
    if (first?.ticked) return;
    if (!first) return call(chance(0.8) ? 'canUndo' : 'undo', ...side);
    if (chance(0.5)) return;
    let count = 0;
    for (let next = first; next?.side === first.side && !next.ticked; count++) {
      call('canUndo', ...side);
      if (call('undo', ...side).throws) met.add('a promised undo is refused');
      call(pick(['status', 'checksum']));
      next = count < 2 && chance(0.5) ? nextUndo(battle, ...side) : undefined;
    }
    for (; count && chance(0.7) && battle.canRedo(...side); count--) {
      call('canRedo', ...side);
      call('redo', ...side);
      call(pick(['status', 'checksum']));
    }
  }
  function goBack() {
    const mark = pick(call('marks').gives ?? []);
    if (!mark) return;
    const how = pick(['seek', 'seek', 'rewind']);
    call(how, mark.at + int(0, 1));
    call('status');
    if (how === 'seek') {
      for (let steps = int(0, 4); steps && battle.replaying; steps--) call('step');
      call('seek', null);
    }
    call('checksum');
  }

  call('checksum');
  for (let steps = game.kind === 'fog' ? 45 : int(20, 45); steps > 0; steps--) {
    const { gives, throws } = call(
      chance(game.kind === 'random' ? 0.3 : 0.8) ? 'runRound' : 'step',
    );
    const type = throws ? 'error' : (gives?.type ?? gives ?? 'waiting');
    if (chance(0.12)) read();
    if (game.kind === 'fog' && type === 'waiting' && chance(0.4)) call('view', pick(VIEWERS));
    const isSecret = ['request', 'declared', 'actionDropped', 'chosen', 'cardsMoved'].includes(
      type,
    );
    if (!rules.fog && isSecret && chance(0.3)) call('viewEvent', gives, pick(SIDES));
    if (undo && chance(game.kind === 'undo' ? 0.6 : 0.2)) undoSome();
    if (seeks && chance(0.07)) goBack();
    const inputs = { roundEnd: 3, waiting: int(1, 2) }[type] ?? Number(chance(0.08));
    for (let sent = 0; sent < inputs; sent++) {
      send();
      if (undo && chance(0.3)) undoSome();
    }
    if (chance(0.08)) call('checksum');
    if (battle.phase === 'over' && !gives?.type) break;
    // Few parts would end on these by chance.
    const isRare = battle.requests.some(({ kind }) => kind !== 'declare') || type === 'cue';
    if (isRare && steps < 15 && chance(0.3)) break;
  }
  if (chance(0.2)) call('reseed', int(0, 99));
  call('checksum');
  return script;
}
