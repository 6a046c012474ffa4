import type { BattleEvent } from 'roundkeeper';
import { DEADLINE, FULL_HEALTH, LAST_ROUND, rivalOf, STONES } from '../protocol.js';
import type { Game, Move, Side, Update } from '../protocol.js';

type View = Update['view'];

export const byId = <T extends HTMLElement = HTMLButtonElement>(id: string) =>
  document.getElementById(id) as T;

const name = (side: Side) => (side === 'red' ? 'Red' : 'Blue');
const label = (action: Game['action']) =>
  action.feat === 'ward'
    ? 'Ward'
    : `${action.feat === 'bolt' ? 'Bolt at' : 'Leap to'} ${action.target + 1}`;

function button(text: string, onclick: () => void): HTMLButtonElement {
  return Object.assign(document.createElement('button'), { textContent: text, onclick });
}

/** Wires the controls, and gives the function that draws a view. */
export function makeBoard(send: (move: Move) => void): (view: View, isLive: boolean) => void {
  const banks = (['bolt', 'leap'] as const).map((feat) => {
    const section = byId(feat === 'bolt' ? 'rival' : 'own');
    const stones = Array.from({ length: STONES }, (_, target) => {
      const action = { feat, target };
      const stone = button(`${target + 1}`, () => send({ type: 'declare', action }));
      stone.setAttribute('aria-label', label(action));
      return stone;
    });
    section.querySelector('.stones')!.append(...stones);
    return { feat, section, stones };
  });
  byId('ward').onclick = () => send({ type: 'declare', action: { feat: 'ward' } });
  byId('commit').onclick = () => send({ type: 'commit' });
  let drawnOrders = '';

  return (view, isLive) => {
    const me = view.side as Side;
    const { queued = [], budget = 0 } = view.actors.find(({ id }) => id === me)!;
    const isAsked = isLive && view.requests.some(({ side }) => side === me);
    const canOrder = isAsked && budget > 0;
    for (const { feat, section, stones } of banks) {
      const side = feat === 'leap' ? me : rivalOf(me);
      const { health, stone } = view.state[side];
      section.dataset.side = side;
      section.querySelector('b')!.textContent = name(side) + (side === me ? ' (you)' : '');
      section.querySelector('span')!.textContent = `${health} / ${FULL_HEALTH}`;
      Object.assign(section.querySelector('meter')!, { max: FULL_HEALTH, value: health });
      stones.forEach((each, target) => {
        const isChosen = queued.some(({ action }) => label(action) === label({ feat, target }));
        each.classList.toggle('here', target === stone);
        each.classList.toggle('chosen', isChosen);
        each.disabled = !canOrder;
      });
    }
    // Ticks redraw the page, and must not take a button from under the pointer.
    const orders = JSON.stringify([queued, isAsked]);
    if (orders !== drawnOrders) {
      const buttons = queued.map(({ id, action }) => {
        const order = button(`${label(action)} ✕`, () => send({ type: 'retract', id }));
        order.setAttribute('aria-label', `Take back: ${label(action)}`);
        return Object.assign(order, { disabled: !isAsked });
      });
      byId('orders').replaceChildren(...buttons);
    }
    drawnOrders = orders;
    byId('ward').disabled = !canOrder;
    byId('commit').disabled = !isAsked;
    byId('round').textContent = `Round ${view.round} of ${LAST_ROUND}`;
    Object.assign(byId('clock'), { max: DEADLINE, value: view.requests[0]?.ticksLeft ?? 0 });
    byId('duel').hidden = false;
  };
}

export function statusOf({ side, result, actors }: View): string {
  if (result) return result === 'draw' ? 'A draw.' : result === side ? 'You win!' : 'You lose.';
  if (actors.find(({ id }) => id === side)!.committed) return 'Waiting for your rival.';
  const rival = actors.find(({ id }) => id !== side)!;
  if (rival.committed) return 'Give your orders. Your rival is ready.';
  return rival.timedOut ? 'Give your orders. Your rival may be away.' : 'Give your orders.';
}

/** Puts what happened in a round at the top of the log. */
export function narrate(events: BattleEvent<Game>[]): void {
  const lines: string[] = [];
  for (const event of events) {
    if (event.type === 'timeout') lines.push(`${name(event.actor)} ran out of time`);
    if (event.type === 'actionStart') lines.push(`${name(event.actor)}: ${label(event.action)}`);
    if (event.type === 'cue')
      lines.push(`${lines.pop()}, ${event.cue.damage ? `${event.cue.damage} damage` : 'a miss'}`);
  }
  if (!lines.length) return;
  const items = [`Round ${events[0]!.round}`, ...lines].map((textContent) =>
    Object.assign(document.createElement('li'), { textContent }),
  );
  items[0]!.className = 'heading';
  byId('log').prepend(...items);
  byId('log').scrollTop = 0;
}
