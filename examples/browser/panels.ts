/** The parts of the page that only show the battle. */
import type { Battle } from 'roundkeeper';
import { rescuerOf } from '../rescue/grid.js';
import { describeAction, nameOf, narrate } from '../rescue/narrate.js';
import type { Rescue } from '../rescue/types.js';
import { picture, portrait } from './art.js';
import { byId, el } from './dom.js';
import { planOf } from './reasons.js';
import type { Table } from './table.js';

export function drawPanels(table: Table): void {
  drawTally(table.battle);
  drawLists(table.battle);
  drawTransport(table);
  drawFizzles(table);
  drawEnd(table);
}

/** A round's fizzles stay up while the next is planned, so that a skipped one is still seen. */
function drawFizzles({ battle, log }: Table): void {
  const isPast = battle.phase === 'planning';
  const fizzles = log.fizzlesIn(battle.round - (isPast ? 1 : 0));
  const more = fizzles.length > 1 ? ` ${fizzles.length - 1} more in the log.` : '';
  const last = fizzles.at(-1);
  const text = last ? `Fizzled${isPast ? ' last round' : ''}: ${last.text}${more}` : '';
  // Screen readers would read it out at every draw.
  if (byId('fizzles').textContent !== text) byId('fizzles').textContent = text;
}

function drawTally({ state, round }: Battle<Rescue>): void {
  byId('level-name').textContent = state.name;
  byId('tally').replaceChildren(
    el('span', '', `Round ${Math.max(round, 1)}/${state.rounds}`),
    el('span', '', picture('victim'), `Saved ${state.saved}/${state.goal}`),
    el('span', '', picture('fire'), `Lost ${state.lost}`),
    el('span', '', picture('valuables'), `${state.coins}`),
  );
}

function drawLists(battle: Battle<Rescue>): void {
  const { state, currentAction } = battle;
  const actors = battle.actors();
  const acting = battle.active ?? battle.requests[0]?.actor;
  const turns = battle
    .forecast(actors.length)
    .filter(({ round }) => round === battle.round)
    .map(({ actor }) => actor);
  const row = (id: string, ...rest: (Node | string)[]) =>
    el(
      'li',
      id === acting ? 'now' : '',
      portrait(state, id),
      el('span', 'name', nameOf(state, id)),
      ...rest,
    );

  byId('bar').replaceChildren(
    ...turns.map((id) => row(id, el('span', 'hearts', '♥'.repeat(rescuerOf(state, id).health)))),
  );
  byId('list-initiative').replaceChildren(
    ...actors.map((id) => row(id, el('b', '', String(battle.actorInfo(id).initiative ?? '')))),
  );
  byId('list-turns').replaceChildren(...turns.map((id) => row(id)));
  byId('list-actions').replaceChildren(
    ...actors.map((id) => {
      const chips = planOf(battle, id).map(({ action, doom }) =>
        el('span', doom ? 'chip doomed' : 'chip', describeAction(action)),
      );
      if (currentAction?.actor === id)
        chips.unshift(el('span', 'chip current', describeAction(currentAction.action)));
      const item = el('li', id === acting ? 'now' : '', portrait(state, id), ...chips);
      item.title = nameOf(state, id);
      return item;
    }),
  );
}

function drawTransport({ clock, running, auto, replay, finished }: Table): void {
  byId('pause').textContent = clock.paused ? 'Resume' : 'Pause';
  byId('pause').disabled = finished || (!!replay && !running);
  byId('auto').disabled = finished;
  byId('step').disabled = byId('skip').disabled = !running;
  byId('auto').ariaPressed = String(auto);
  byId('auto').hidden = byId('watch').hidden = !!replay;
  byId('leave').hidden = byId('seek').hidden = !replay;
  if (replay) Object.assign(byId('seek'), { max: replay.lastStop, value: replay.stop });
  document.body.classList.toggle('replay', !!replay);
  document.body.dataset.mode = finished
    ? 'over'
    : running
      ? 'playing'
      : replay
        ? 'watched'
        : 'planning';
}

function drawEnd({ battle, finished, replay, isEndDismissed }: Table): void {
  const end = byId('end');
  const isShown = finished && !isEndDismissed;
  const appears = isShown && end.hidden;
  end.hidden = !isShown;
  byId('orders').hidden = isShown;
  if (!appears) return;
  const { result, round, state } = battle;
  end.classList.toggle('won', result === 'won');
  byId('end-title').replaceChildren(
    picture(result === 'won' ? 'victim' : 'fire'),
    result === 'won' ? 'Rescued!' : 'The fire wins',
  );
  byId('end-text').textContent = narrate({ type: 'battleEnd', round, result }, state)!;
  byId('replay').textContent = replay ? 'Watch again' : 'Watch replay';
  byId('checksum').textContent = battle.checksum();
  // Not a button, which a key that was meant for the game would press. A seek keeps its bar's focus.
  if (!replay) end.focus();
}
