import type { AnyRequest } from '../../model/any-game.js';
import type { Id } from '../../model/game.js';
import { commitRefusal } from '../../round/port.js';
import { h, type Child } from '../dom.js';
import { Excuses } from '../excuses.js';
import {
  answers,
  apply,
  declarations,
  lastDeclared,
  refusals,
  whyNoInput,
  type Offer,
} from '../inputs.js';
import type { Screen } from '../screen.js';
import {
  button,
  chip,
  FEW,
  fold,
  guarded,
  keyOf,
  nameOf,
  note,
  paged,
  section,
  shows,
  textBox,
} from '../widgets.js';
import { actionText, causeText, counted, plain } from '../words.js';
import { actionList } from './action-list.js';

/** Listing an actor's actions runs its rules, so only the first few start open. */
const OPEN_AT_FIRST = 2;
const JSON_BOX = 'An input as JSON';

/** The open requests and the actors that may declare unasked, each with what it can send. */
export function requests(screen: Screen): Child {
  const { battle, core } = screen;
  const open = battle.requests as AnyRequest[];
  const choices = new Set(open.map(choiceKey));
  for (const key of screen.picks.keys()) if (!choices.has(key)) screen.picks.delete(key);

  const senders: { id: Id; side: Id; request?: AnyRequest }[] = [
    ...open.map((request) => ({ id: request.actor ?? request.side, side: request.side, request })),
    ...core.roster.list
      .toArray()
      .filter((actor) => !actor.request && core.planning.openPlan(actor))
      .map(({ id, side }) => ({ id, side })),
  ];
  const item = ({ id, request }: (typeof senders)[number], at: number) => {
    const key = `${request?.kind ?? 'declare'} ${keyOf(id)}`;
    const line = [nameOf({ id }), request ? heading(request) : chip('may declare')];
    const draw = () =>
      battle.replaying ? note('The recording answers this.') : form(screen, key, id, request);
    return h('li', { key }, fold(screen, `request ${key}`, line, draw, at < OPEN_AT_FIRST));
  };
  const shown = senders.filter((each) => shows(screen, each));
  return section('Requests', open.length, () => [
    shown.length
      ? paged(screen, 'requests', shown, (some) => h('ul', {}, some.map(item)))
      : note('The battle waits for nobody.'),
    h(
      'div',
      {},
      fold(screen, 'other inputs', h('span', { class: 'dim' }, 'Other inputs'), () =>
        otherInputs(screen, open),
      ),
    ),
  ]);
}

/** After an undo, an id may come again for another choice. */
const choiceKey = (request: AnyRequest) =>
  request.kind === 'choose' ? `${request.id} ${request.options.length} ${request.prompt}` : '';

function heading(request: AnyRequest): Child {
  const { kind, ticksLeft, bankLeft, cause } = request;
  return [
    chip(kind, 'cool'),
    request.kind === 'choose' && ` ${plain(request.prompt)}`,
    ticksLeft !== undefined && chip(`${counted(ticksLeft, 'tick')} left`, 'warm'),
    bankLeft !== undefined && chip(`${bankLeft} banked`),
    cause && h('span', { class: 'dim' }, ` from ${causeText(cause)}`),
  ];
}

function form(screen: Screen, key: string, actor: Id, request: AnyRequest | undefined): Child {
  const { battle } = screen;
  const buttons = (offers: Offer[]) =>
    actionList(screen, `offers ${key}`, offers, (shown) =>
      h(
        'div',
        { class: 'bar' },
        shown.map((offer) => button(screen, offer.label, () => offer.send())),
      ),
    );
  if (request?.kind === 'choose') return choice(screen, request);
  if (request && request.kind !== 'declare') return buttons(answers(battle, request));
  const legal = declarations(battle, actor);
  return [
    legal.length ? buttons(legal) : note('Its feats list no legal action.'),
    guarded(() => finish(screen, key, actor, request?.id)),
    h(
      'div',
      { key: 'refused' },
      fold(screen, `refused ${key}`, h('span', { class: 'dim' }, 'Refused actions'), () =>
        refused(screen, key, actor),
      ),
    ),
  ];
}

function finish(screen: Screen, key: string, actor: Id, request: number | undefined): Child {
  const { battle, core } = screen;
  const excuses = new Excuses(key);
  // Within a query, so that a strict battle knows who runs the rule.
  const noCommit = battle.query(actor, () => commitRefusal(core, actor));
  const commit = () => apply(battle, { type: 'commit', actor, request });
  const last = lastDeclared(core, actor);
  return [
    h(
      'div',
      { key: 'finish', class: 'bar' },
      button(screen, 'Commit', commit, { class: 'main', ...excuses.propsOf('Commit', noCommit) }),
      last &&
        button(screen, `Retract ${actionText(last.action)}`, () => battle.retract(actor, last.id), {
          key: 'retract',
        }),
    ),
    excuses.draw(),
  ];
}

function refused(screen: Screen, key: string, actor: Id): Child {
  const all = refusals(screen.battle, actor);
  if (!all.length) return note('None of those that its feats list.');
  return actionList(screen, `refusals ${key}`, all, (shown) =>
    h(
      'ul',
      {},
      shown.map(({ label, reason }) =>
        h('li', {}, label, ' ', h('span', { class: 'dim' }, reason)),
      ),
    ),
  );
}

function choice(screen: Screen, request: Extract<AnyRequest, { kind: 'choose' }>): Child {
  const { id, actor, options, min, max } = request;
  const key = choiceKey(request);
  const indices = screen.picks.get(key) ?? [];
  const toggle = (index: number) => {
    const others = indices.filter((each) => each !== index);
    screen.picks.set(
      key,
      others.length < indices.length ? others : [...(max === 1 ? [] : others), index],
    );
  };
  const option = (value: unknown, index: number) => {
    const place = indices.indexOf(index);
    const label = `${place >= 0 && max > 1 ? `${place + 1}. ` : ''}${plain(value)}`;
    return button(screen, label, () => toggle(index), {
      key: index,
      'aria-pressed': String(place >= 0),
    });
  };
  const send = () => apply(screen.battle, { type: 'choose', request: id, actor, indices });
  const excuses = new Excuses(`choice ${id}`);
  const fits = indices.length >= min && indices.length <= max;
  const wanted = `Pick ${min === max ? min : `${min} to ${max}`}.`;
  return [
    paged(
      screen,
      `options ${keyOf(actor)}`,
      options,
      (shown) => h('div', { class: 'bar' }, shown.map(option)),
      FEW,
    ),
    h(
      'div',
      { key: 'finish', class: 'bar' },
      button(screen, 'Choose', send, {
        class: 'main',
        ...excuses.propsOf('Choose', !fits && wanted),
      }),
      fits ? h('span', { class: 'dim' }, wanted) : excuses.draw(),
    ),
  ];
}

function otherInputs(screen: Screen, open: AnyRequest[]): Child {
  const { battle } = screen;
  const onsubmit = screen.handler((event) => {
    event.preventDefault();
    apply(battle, JSON.parse(screen.field(JSON_BOX)));
  });
  const excuses = new Excuses('inputs');
  const noInput = whyNoInput(battle);
  const noSend = noInput || (!screen.field(JSON_BOX).trim() && 'Type an input first.');
  return [
    h(
      'form',
      { class: 'bar', onsubmit },
      textBox(screen, JSON_BOX, '{"type": "leave", "actor": "wolf"}'),
      h('button', excuses.propsOf('Send', noSend), 'Send'),
      open.some(({ ticksLeft }) => ticksLeft !== undefined) &&
        button(screen, 'Tick', () => battle.tick(), excuses.propsOf('Tick', noInput)),
    ),
    excuses.draw(),
  ];
}
