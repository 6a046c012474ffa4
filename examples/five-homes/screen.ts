import type { Seat, SeatOptions } from 'roundkeeper/seat';
import type { Game } from './rules.js';

const find = (id: string) => document.getElementById(id)!;
const make = (tag: string, textContent: string, onclick?: () => unknown) =>
  Object.assign(document.createElement(tag), { textContent, onclick });

export const addButton = (name: string, click: () => unknown) =>
  find('tools').appendChild(make('button', name, click));

export const present: SeatOptions<Game>['present'] = async (event, { signal }) => {
  if (event.type !== 'cue' || signal.aborted) return;
  find('cue').textContent = event.cue;
  await find('cue').animate({ opacity: [0, 1, 1, 0] }, 400).finished;
};

export function show(seat: Seat<Game>) {
  function draw() {
    const { view, status, menu, log } = seat;
    find('status').textContent = status;
    find('hp').textContent = view ? `Knight ${view.state.knight}, troll ${view.state.troll}` : '';
    const buttons = menu.flatMap(({ input }) =>
      input.type === 'declare'
        ? make('button', `${input.actor}: ${input.action.feat}`, () => seat.send(input))
        : [],
    );
    find('menu').replaceChildren(...buttons);
    find('log').replaceChildren(...log.flatMap((e) => (e.type === 'cue' ? make('li', e.cue) : [])));
  }
  seat.subscribe(draw);
  draw();
}
