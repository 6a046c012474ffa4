import type { SeatView } from 'roundkeeper/seat';
import { DEADLINE, FULL_HEALTH, LAST_ROUND, rivalOf, STONES } from '../protocol.js';
import type { Game, Move, Side } from '../protocol.js';
import { byId, enable, REST_MS, write } from './controls.js';
import { labelOf, nameOf, NOT_CONNECTED, refusalOf } from './words.js';

type View = SeatView<Game>;
type Send = (move: Move) => void;

const HURRY_TICKS = 5;

const ownIn = (view: View) => view.actors.find(({ id }) => id === view.side)!;

function button(text: string, label: string, onclick: () => void): HTMLButtonElement {
  const made = Object.assign(document.createElement('button'), { textContent: text, onclick });
  made.setAttribute('aria-label', label);
  return made;
}

/** One side's health and stones. The far stones are for bolts, and the near ones for leaps. */
function makeBank(feat: 'bolt' | 'leap', send: Send) {
  const section = byId(feat === 'bolt' ? 'rival' : 'own');
  const stones = Array.from({ length: STONES }, (_, target) => {
    const action = { feat, target };
    return button(`${target + 1}`, labelOf(action), () => send({ type: 'declare', action }));
  });
  for (const stone of stones) stone.classList.add('order');
  section.querySelector('.stones')!.replaceChildren(...stones);
  return (view: View, canOrder: boolean) => {
    const { id: me, queued = [] } = ownIn(view);
    const side: Side = feat === 'leap' ? me : rivalOf(me);
    const { health, stone } = view.state[side];
    section.dataset.side = side;
    section.querySelector('b')!.textContent = nameOf(side) + (side === me ? ' (you)' : '');
    section.querySelector('span')!.textContent = `${health} / ${FULL_HEALTH}`;
    Object.assign(section.querySelector('meter')!, { max: FULL_HEALTH, value: health });
    stones.forEach((each, target) => {
      const isChosen = queued.some(({ action }) => labelOf(action) === labelOf({ feat, target }));
      each.classList.toggle('here', target === stone);
      each.classList.toggle('chosen', isChosen);
      enable(each, canOrder);
      // From the result, Tab leads straight to the next duel.
      each.tabIndex = view.phase === 'over' ? -1 : 0;
    });
  };
}

function makeOrders(send: Send) {
  const list = byId('orders');
  let drawn = '';
  return (view: View, isAsked: boolean) => {
    const { queued = [] } = ownIn(view);
    // Ticks redraw the page, and must not take a button from under the pointer.
    if (JSON.stringify(queued) !== drawn) {
      drawn = JSON.stringify(queued);
      const hadFocus = list.contains(document.activeElement);
      const chips = queued.map(({ id, action }) => {
        const label = labelOf(action);
        return button(`${label} ✕`, `Take back: ${label}`, () => send({ type: 'retract', id }));
      });
      list.replaceChildren(...chips);
      if (hadFocus) (chips[0] ?? byId('ward')).focus();
    }
    for (const chip of list.querySelectorAll('button')) enable(chip, isAsked);
  };
}

/** A round can end just before a press. Ready then rests, so as not to commit the next unseen. */
function makeReady(send: Send) {
  const ready = byId('commit');
  let meaning: string | undefined;
  let isOpen = false;
  let resting: ReturnType<typeof setTimeout> | undefined;
  const rest = () => {
    clearTimeout(resting);
    enable(ready, false);
    resting = setTimeout(() => {
      resting = undefined;
      enable(ready, isOpen);
    }, REST_MS);
  };
  return (view: View, isLive: boolean) => {
    isOpen = isLive && view.phase !== 'over';
    const isIn = ownIn(view).committed && view.phase !== 'over';
    if (meaning && meaning !== `${view.round} ${isIn}`) rest();
    meaning = `${view.round} ${isIn}`;
    write('commit', isIn ? 'Not ready' : 'Ready');
    ready.classList.toggle('primary', !isIn);
    enable(ready, isOpen && !resting);
    ready.onclick = () => {
      rest();
      send({ type: isIn ? 'uncommit' : 'commit' });
    };
  };
}

function drawClock({ requests, side, phase }: View, isLive: boolean) {
  const own = requests.find((request) => request.side === side);
  const left = (own ?? requests[0])?.ticksLeft ?? 0;
  write('clock-label', own ? 'Time left' : 'Your rival’s time');
  write('ticks', isLive ? String(left) : '–');
  Object.assign(byId('clock'), { max: DEADLINE, value: left });
  byId('countdown').classList.toggle('hurry', isLive && !!own && left <= HURRY_TICKS);
  byId('countdown').classList.toggle('stopped', phase === 'over');
}

/** Wires the controls, and gives the function that draws a view. */
export function makeBoard(send: Send): (view: View, isLive: boolean) => void {
  let whyNot: string | undefined;
  const order: Send = (move) => (whyNot ? write('notice', whyNot) : send(move));
  const banks = [makeBank('bolt', order), makeBank('leap', order)];
  const drawOrders = makeOrders(send);
  const drawReady = makeReady(send);
  byId('ward').onclick = () => order({ type: 'declare', action: { feat: 'ward' } });

  return (view, isLive) => {
    const isAsked = isLive && view.requests.some(({ side }) => side === view.side);
    const canOrder = isAsked && (ownIn(view).budget ?? 0) > 0;
    if (view.phase === 'over') whyNot = refusalOf('over');
    else if (!isLive) whyNot = NOT_CONNECTED;
    else whyNot = canOrder ? undefined : refusalOf(isAsked ? 'overBudget' : 'notYourTurn');
    for (const drawBank of banks) drawBank(view, canOrder);
    drawOrders(view, isAsked);
    drawReady(view, isLive);
    drawClock(view, isLive);
    enable(byId('ward'), canOrder);
    write('round', `Round ${view.round} of ${LAST_ROUND}`);
    byId('duel').hidden = false;
  };
}
