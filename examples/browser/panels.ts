/** The parts of the page that only show the battle. */
import type { Battle } from 'roundkeeper';
import { rescuerOf } from '../rescue/grid.js';
import { describeAction, nameOf, narrate } from '../rescue/narrate.js';
import type { Rescue } from '../rescue/types.js';
import { picture, portrait } from './art.js';
import { byId, el } from './dom.js';
import type { Table } from './table.js';

const LOG_LINES = 200;

export function drawPanels(table: Table): void {
  drawTally(table.battle);
  drawLists(table.battle);
  drawTransport(table);
  drawEnd(table);
}

export function log(line: string): void {
  const lines = byId('log');
  lines.append(el('p', /^Round \d+$/.test(line) ? 'round' : '', line));
  if (lines.childElementCount > LOG_LINES) lines.firstChild!.remove();
  lines.scrollTop = lines.scrollHeight;
}

function drawTally({ state, round }: Battle<Rescue>): void {
  byId('level-name').textContent = state.name;
  byId('tally').replaceChildren(
    el('span', '', `Round ${round}/${state.rounds}`),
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
      const chips = battle
        .queued(id)
        .map(({ action }) => el('span', 'chip', describeAction(action)));
      if (currentAction?.actor === id)
        chips.unshift(el('span', 'chip current', describeAction(currentAction.action)));
      const item = el('li', id === acting ? 'now' : '', portrait(state, id), ...chips);
      item.title = nameOf(state, id);
      return item;
    }),
  );
}

function drawTransport({ clock, running, auto, isReplay, finished }: Table): void {
  byId('pause').textContent = clock.paused ? 'Resume' : 'Pause';
  byId('pause').disabled = byId('auto').disabled = finished;
  byId('step').disabled = byId('skip').disabled = !running;
  byId('auto').ariaPressed = String(auto);
  byId('auto').hidden = isReplay;
  byId('leave').hidden = !isReplay || finished;
}

function drawEnd({ battle, finished, isReplay, running }: Table): void {
  const end = byId('end');
  const appears = finished && end.hidden;
  end.hidden = !finished;
  document.body.dataset.mode = finished ? 'over' : running ? 'playing' : 'planning';
  if (!appears) return;
  const { result, round, state } = battle;
  end.className = result === 'won' ? 'won' : 'lost';
  byId('end-title').replaceChildren(
    picture(result === 'won' ? 'victim' : 'fire'),
    result === 'won' ? 'Rescued!' : 'The fire wins',
  );
  byId('end-text').textContent = narrate({ type: 'battleEnd', round, result }, state)!;
  byId('replay').textContent = isReplay ? 'Watch again' : 'Watch replay';
  byId('checksum').textContent = battle.checksum();
  byId('again').focus();
}
