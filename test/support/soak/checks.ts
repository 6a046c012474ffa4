// What must hold in any battle, and how two are compared.
import { ok } from 'node:assert/strict';
import { hasBeats, unpaired } from '../random-rules.js';
import { VIEWERS } from '../random/fog.js';
import { benchedTurns } from '../random/unpaired.js';

/** A unit's `wear` depends on when an event is read, so that is left to the checksums. */
const WEAR = ['wear'];

function canonical(value, ignored) {
  return JSON.stringify(value, function (key, each) {
    if (ignored(key, this)) return undefined;
    if (each?.constructor !== Object) return each;
    return Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

/** Where two values part as JSON data, or `undefined`. `ignored(key, holder)` leaves fields out. */
export function difference(one, other, ignored = (key) => WEAR.includes(key)) {
  if (JSON.stringify(one) === JSON.stringify(other)) return undefined;
  const [a = '', b = ''] = [canonical(one, ignored), canonical(other, ignored)];
  if (a === b) return undefined;
  let at = 0;
  while (a[at] === b[at]) at++;
  const around = (text) => text.slice(Math.max(0, at - 120), at + 160);
  return `\n    ${around(a)}\n    ${around(b)}`;
}

/** Throws unless two values are equal as JSON data. */
export function same(what, one, other, ignored) {
  const found = difference(one, other, ignored);
  if (found) throw new Error(`${what}:${found}`);
}

/** What each side sees now. */
export const viewsOf = (battle) => VIEWERS.map((side) => battle.view(side));

/** Holds a battle to what its requests promise, if the driver `gave` up to wait for input. */
export function checkRest(battle, gave) {
  if (gave.at(-1) !== 'waiting' || battle.phase === 'over') return;
  const { requests, active } = battle;
  const actors = battle.actors();
  ok(requests.length, 'The battle waits, but asks nobody.');
  for (const { kind, actor, options } of requests) {
    const asked = kind === 'activate' ? options : [actor];
    if (!asked.length || asked.some((id) => !actors.includes(id)))
      throw new Error(
        `A request to ${kind} is open for ${asked}, who has left. Active: ${active}.`,
      );
  }
}

/** Listens to a battle that never goes back. What it returns throws if the events so far are amiss. */
export function watch(battle, rules) {
  const present = new Set(battle.actors());
  const heard = [];
  const faults = [];
  battle.on('event', (event) => {
    const { type, actor } = event;
    heard.push(event);
    if (type === 'joined') present.add(actor);
    else if (type === 'left') present.delete(actor);
    else if (type === 'turnStart' && !present.has(actor))
      faults.push(`${JSON.stringify(actor)} gets a turn after it has left`);
  });
  return function check({ whole }) {
    if (whole)
      faults.push(...unpaired(heard, { inBeats: hasBeats(rules) }), ...benchedTurns(heard));
    if (faults.length) throw new Error(faults[0]);
  };
}
