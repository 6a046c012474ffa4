// Two worlds that differ in the hidden teammates of a seen actor: whether they exist, what they do
// and what they bear. The other sides must not be able to tell which one they are in.
import { Battle } from 'roundkeeper';
import { DECOY, isShade, LURKERS, worldOf } from '../../fog/shades.js';
import { chooser, persist, send } from '../random-rules.js';
import { VIEWERS } from '../random/fog.js';
import { checkRest, difference, same } from './checks.js';
import { aHost, isRefusal, sendCopy } from './host.js';
import { guard, settingsOf } from './rules.js';

/** Ids count hidden things too, and a side's bank runs while the battle waits for a hidden actor. */
const stillShows = (key, holder) =>
  key === 'wear' ||
  (key === 'id' && ('action' in holder || 'kind' in holder || 'cue' in holder)) ||
  (key === 'bankLeft' && holder.side === 'shade');

const isHidden = ({ side, actor }) => side === 'shade' && actor !== DECOY;

/** Whether an event is part of the play that both worlds must share. */
function isShared({ actor, effect, side, type, action }) {
  if (action?.feat === 'feint') return true;
  if (actor === DECOY && /^turn|^timeout|^committed/.test(type)) return true;
  if (['orderChanged', 'appeared', 'vanished', 'cue', 'request'].includes(type)) return false;
  return !isShade(actor) && !isShade(effect?.on) && side !== 'shade';
}

class World {
  heard = [];

  constructor(seed, index, quiet) {
    const { rules, options, alternates } = worldOf(seed, index, settingsOf(seed));
    Object.assign(this, guard(rules, { quiet }));
    this.dice = chooser(`world ${seed} ${index}`);
    // Hidden teammates stand before the seen one as well as after it. Where sides alternate, one
    // before it puts its turn behind another side's, which is a difference that all can see.
    const actors = options.actors.filter(({ id }) => id !== DECOY);
    const first = actors.filter(({ id }) => !isShade(id)).length;
    actors.splice(alternates ? first : this.dice.int(first, actors.length), 0, {
      id: DECOY,
      side: 'shade',
    });
    this.battle = new Battle(this.rules, { ...options, actors });
    this.battle.on('event', (event) => this.heard.push(event));
  }

  /** The battle as those who send the shared inputs know it. */
  withoutShades() {
    const { battle } = this;
    return {
      // A request's id differs between the worlds, so one that was seen cannot be sent to both.
      state: {
        ...battle.state,
        features: battle.state.features.filter((name) => name !== 'menus'),
      },
      phase: battle.phase,
      requests: battle.requests.filter(({ side }) => side !== 'shade'),
      actors: () => battle.actors().filter((id) => !isShade(id)),
      actorInfo: (id) => battle.actorInfo(id),
      legalActions: (id) => battle.legalActions(id),
    };
  }

  answer({ kind, actor, options }) {
    const { battle, dice } = this;
    // Another pick would move the seen actor's turn, and so change play for everyone.
    if (kind === 'activate') return battle.activate(options.includes(DECOY) ? DECOY : options[0]);
    if (kind === 'react') return battle.react(actor, dice.pick([0, null]));
    if (kind === 'choose') return battle.choose(actor, [dice.int(0, 1)]);
    const action = { feat: 'sneak', secret: dice.int(0, 999) };
    send(battle, dice.chance(0.6) ? { type: 'declare', actor, action } : { type: 'commit', actor });
  }

  /** Plays on until a seen actor is asked. Hidden ones may act meanwhile, or keep their turns open. */
  settle() {
    const { battle, dice } = this;
    for (let answers = 0; answers < 10_000; answers++) {
      const outcome = persist(() => battle.runRound());
      this.lap();
      checkRest(battle, [outcome]);
      const { requests } = battle;
      const hidden = outcome === 'waiting' ? requests.filter(isHidden) : [];
      if (!hidden.length || (hidden.length < requests.length && dice.chance(0.5))) return;
      this.answer(dice.pick(hidden));
    }
    throw new Error('Hidden actors are asked without end.');
  }

  /** What truly happened outside the shades since the last stop, and how things stand there. */
  truth() {
    const { fuel, patience, luck } = this.battle.state;
    const events = this.heard.filter(isShared).map(({ type, actor }) => [type, actor]);
    const actors = this.battle.actors().filter((id) => !LURKERS.includes(id));
    // An effect for the running turn lasts as long as a hidden actor's, if that is the one running.
    const durations = actors
      .filter((id) => !isShade(id))
      .map((id) => this.battle.actorInfo(id).effects.map(({ until }) => until?.of));
    return [events, actors, durations, fuel, patience, luck];
  }

  /** A newcomer goes ahead of a slower hidden actor, and so of a moved turn that stands behind that one. */
  trueOrder() {
    const { turns } = this.battle.save();
    return turns.map(({ actor }) => actor).filter((id) => !LURKERS.includes(id));
  }

  events(side) {
    return this.heard.flatMap((event) => this.battle.viewEvent(event, side) ?? []);
  }

  /** The answers to inputs that a side could try in order to learn from the refusal. */
  refusals(side) {
    const inputs = [...LURKERS, DECOY].map((actor) => ({ type: 'commit', actor }));
    for (const actor of this.battle.actors(side)) inputs.push({ type: 'react', actor, index: 99 });
    return inputs.map((input) => this.battle.apply(input, { side }));
  }
}

/** Plays a pair of worlds, until the hidden actors truly change what the others do. */
function playPair(seed, length, { dice, tally }) {
  const quiet = dice.chance(0.3);
  const both = [0, 1].map((index) => new World(seed, index, quiet));
  const [one] = both;
  const host = aHost(dice);
  const compare = (what, read) => same(what, ...both.map(read), stillShows);
  for (;;) {
    if (one.battle.phase !== 'idle' || dice.chance(0.3)) for (const world of both) world.settle();
    // A hidden turn can do so, as when it is the one that an effect ends with.
    if (difference(...both.map((world) => world.truth()))) return;
    const side = dice.pick(VIEWERS);
    compare(`The fog leaks to ${side} in events`, (world) => world.events(side));
    if (dice.chance(0.5)) {
      const views = both.map(({ battle }) => battle.view(side));
      const differs = difference(...views.map(({ order }) => order));
      if (differs && difference(...both.map((world) => world.trueOrder()))) return;
      same(`The fog leaks to ${side} in a view`, ...views, stillShows);
    }
    if (dice.chance(0.05))
      compare(`The fog leaks to ${side} in refusals`, (world) => world.refusals(side));
    if (tally.inputs >= length || one.battle.phase === 'over') return;
    for (const world of both) world.heard = [];
    const isDecoys = one.battle.requests.some(({ actor }) => actor === DECOY) && dice.chance(0.6);
    const input = isDecoys
      ? { type: dice.pick(['declare', 'commit', 'commit']), actor: DECOY }
      : host(one.withoutShades());
    const [answer, other] = both.map(({ battle, dice }) => {
      const feints = isDecoys && input.type === 'declare';
      const action = feints ? { feat: 'feint', secret: dice.int(0, 999) } : input.action;
      const sent = sendCopy(battle, { ...input, action });
      return isRefusal(sent) && sent;
    });
    // What the seen actor may do is its own side's business.
    if (isDecoys && answer !== other) return;
    same(`The fog leaks in the refusal of ${input.type}`, answer, other);
    tally[answer ? 'refused' : 'inputs']++;
  }
}

/** Throws unless other sides get the same events, views and refusals in both worlds. */
export function worlds(trial) {
  const { seed, dice, length, tally } = trial;
  // Most pairs are short: the first rounds are where one world has a thing and the other has none.
  const each = dice.pick([25, 25, 50, length]);
  for (let pair = 0; pair < 30 && tally.inputs < length; pair++, tally.worlds++)
    playPair(`${seed}.${pair}`, Math.min(length, tally.inputs + each), trial);
}
