import type { Actor, Core, Pending, Task } from '../../round/port.js';
import { h, type Child } from '../dom.js';
import type { Screen } from '../screen.js';
import { cut } from '../values.js';
import { rankText } from '../why.js';
import {
  actorFilter,
  chip,
  FEW,
  guarded,
  keyOf,
  nameOf,
  paged,
  section,
  shows,
  table,
} from '../widgets.js';
import { actionText, causeText, plain } from '../words.js';
import { requests } from './requests.js';
import { turnList } from './turn-list.js';

const FORECAST = 12;

/** The requests, the three lists, and all that is pending. */
export function roundPanel(screen: Screen): Child {
  const actors = screen.core.roster.list.toArray().filter((actor) => shows(screen, actor));
  return [
    actorFilter(screen),
    h(
      'div',
      { class: 'grid' },
      requests(screen),
      turnList(screen),
      pending(screen),
      initiativeList(screen, actors),
      screen.core.rules.resources && resources(screen, actors),
      actionLists(screen, actors),
      screen.core.round.order.timeline && forecast(screen),
    ),
  ];
}

function initiativeList(screen: Screen, actors: Actor[]): Child {
  const core = screen.core;
  const { name, timeline, describe } = core.round.order as {
    name: string;
    timeline?: boolean;
    describe?: unknown;
  };
  const heads = ['Actor', 'Side', ...(describe ? [timeline ? 'Charge' : 'Score'] : []), 'Turn'];
  return section('Initiative list', `${core.roster.list.size} · ${name}`, () =>
    table(screen, 'initiative', { heads, empty: 'Nobody.' }, actors, (actor) => {
      const turn = core.turns.statusOf(actor);
      return {
        key: keyOf(actor.id),
        isCurrent: turn === 'open',
        cells: [
          nameOf(actor),
          plain(actor.side),
          ...(describe ? [rankText(core, actor)] : []),
          [
            actor.takesTurns ? turn : 'takes none',
            actor.skipsNextTurn && chip('will skip', 'warm'),
            !!actor.timedOut && chip('timed out', 'warm'),
          ],
        ],
      };
    }),
  );
}

function resources(screen: Screen, actors: Actor[]): Child {
  const columns = { heads: ['Actor', 'Left of size'], empty: 'Nobody.' };
  return section('Resources', screen.core.rules.resources!.size, () =>
    table(screen, 'resources', columns, actors, (actor) => ({
      key: keyOf(actor.id),
      cells: [
        nameOf(actor),
        guarded(() =>
          Object.entries(screen.battle.actorInfo(actor.id).resources!).map(
            ([name, { left, size }]) =>
              chip(`${plain(name)} ${left} of ${size}`, left ? '' : 'warm'),
          ),
        ),
      ],
    })),
  );
}

function actionLists(screen: Screen, actors: Actor[]): Child {
  const planning = actors.filter(({ actions, committed }) => actions.size || committed);
  const item = (each: Pending) =>
    h('li', { key: each.id }, what(each), ' ', h('span', { class: 'dim' }, `from ${origin(each)}`));
  const columns = { heads: ['Actor', 'Actions'], empty: 'Every list is empty.' };
  return section('Action lists', planning.length, () =>
    table(screen, 'actions', columns, planning, (actor) => ({
      key: keyOf(actor.id),
      cells: [
        [nameOf(actor), actor.committed && chip('committed')],
        paged(
          screen,
          `actions ${keyOf(actor.id)}`,
          actor.actions.toArray(),
          (shown) => h('ol', {}, shown.map(item)),
          FEW,
        ),
      ],
    })),
  );
}

function pending(screen: Screen): Child {
  const all = pendingIn(screen.core);
  const shown = all.filter(([, { actor }]) => shows(screen, actor));
  const columns = {
    heads: ['When', 'What', 'Queued by'],
    empty: 'Nothing plays outside the action lists.',
  };
  return section('Pending', all.length, () =>
    table(screen, 'pending', columns, shown, ([when, each]) => ({
      key: each.id,
      isCurrent: when === 'now',
      cells: [when, [nameOf(each.actor), ' ', what(each)], origin(each)],
    })),
  );
}

/** All that is playing or waits outside the action lists, in the order in which it will play. */
function pendingIn({ queue, frames }: Core): [string, Pending][] {
  const all: [string, Pending][] = [];
  const add = (when: string, items: Iterable<Pending>) => {
    for (const each of items) {
      if (each.kind === 'ask') add('asked for', each.actions);
      all.push([when, each]);
    }
  };
  const playing = new Set([frames.present, ...frames.together]);
  for (const frame of playing) if (frame) add('now', [frame.task]);
  add('next', [...queue.performed, ...queue.followUps, ...queue.agenda]);
  for (let depth = frames.waiting.length - 1; depth >= 0; depth--) {
    const { task } = frames.waiting[depth]!;
    const level = queue.levels[depth];
    add('waiting', [task]);
    if (level) add(`after #${task.id}`, [...level.followUps, ...level.agenda]);
  }
  add('this beat', queue.nextBeat);
  const scheduled = (queue.scheduled.toArray() as Task[]).sort(
    (x, y) => x.due - y.due || x.id - y.id,
  );
  for (const task of scheduled) add(`time ${task.due}`, [task]);
  return all;
}

function what(each: Pending): string {
  if (each.kind === 'action') return `${actionText(each.action)} #${each.id}`;
  return each.kind === 'ask'
    ? 'is asked to declare'
    : `is offered ${cut(each.options.map(actionText).join(', '))}`;
}

function origin(each: Pending): string {
  if (each.cause) return causeText(each.cause);
  const source = each.kind === 'action' ? each.source : 'rules';
  return { input: 'an input', ai: 'the ai', rules: 'a hook' }[source];
}

function forecast(screen: Screen): Child {
  const columns = { heads: ['Time', 'Actor'], empty: 'Nothing can be foreseen.' };
  return section('Forecast', `time ${screen.core.round.time}`, () =>
    table(
      screen,
      'forecast',
      columns,
      screen.battle.forecast(FORECAST),
      ({ actor, time, action }) => ({
        key: '',
        cells: [time, [nameOf({ id: actor }), action && ` ${actionText(action)}`]],
      }),
    ),
  );
}
