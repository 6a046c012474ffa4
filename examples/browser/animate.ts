import type { Cell, Cue, RescueAction, Rescuer } from '../rescue/types.js';
import { picture, type Picture } from './art.js';
import { offset, type Board } from './board.js';
import type { Clock } from './clock.js';
import { el } from './dom.js';

/** Shows an action that came to nothing. The words stand still, so reduced motion keeps them. */
export async function animateFizzle(
  { id, at }: Rescuer,
  action: RescueAction,
  board: Board,
  clock: Clock,
): Promise<void> {
  const signs = [board.add(el('span', '', el('b', '', 'Fizzled!')), 'fizzled', at)];
  if ('target' in action) signs.push(board.add(el('span', '', '✕'), 'missed', action.target));
  const blink = [1, 0.2, 1, 0.2, 1].map((opacity) => ({ opacity }));
  await clock.animate(board.pawn(id), blink, 1100);
  // A step ends here, so the signs stay for as long as the round is paused.
  clock.beatDone();
  await clock.gate();
  for (const sign of signs) sign.remove();
}

/** Shows one cue. It reads nothing but the cue, and showing one twice does no harm. */
export async function animateCue(cue: Cue, board: Board, clock: Clock): Promise<unknown> {
  const slide = (from: Cell, to: Cell) => [{ translate: offset(from) }, { translate: offset(to) }];
  const shake = (node: HTMLElement, by: string, duration: number) =>
    clock.animate(
      node,
      ['0deg', by, `-${by}`, by, `-${by}`, '0deg'].map((rotate) => ({ rotate })),
      duration,
    );

  async function effect(node: HTMLElement, at: Cell, frames: Keyframe[], duration: number) {
    await clock.animate(board.add(node, 'effect', at), frames, duration);
    node.remove();
  }
  const fly = (name: Picture, from: Cell, to: Cell, scale: number[]) =>
    effect(
      picture(name),
      to,
      slide(from, to).map((frame, index) => ({ ...frame, scale: scale[index] })),
      480,
    );
  const say = (text: string, at: Cell) =>
    effect(
      el('span', 'shout', text),
      at,
      [
        { transform: 'translateY(-30%)' },
        { opacity: 1, offset: 0.7 },
        { transform: 'translateY(-100%)', opacity: 0 },
      ],
      700,
    );
  const douse = (from: Cell, cells: Cell[]) =>
    cells.map(async (cell) => {
      await fly('water', from, cell, [0.3, 1]);
      board.setTile(cell, 'floor');
    });

  switch (cue.kind) {
    case 'step': {
      const pawn = board.pawn(cue.who);
      pawn.style.translate = offset(cue.to);
      board.reveal(cue.to);
      const hop = [{ transform: 'none' }, { transform: 'translateY(-16%)' }, { transform: 'none' }];
      return Promise.all([
        clock.animate(pawn, slide(cue.from, cue.to), 240),
        clock.animate(pawn, hop, 240),
      ]);
    }
    case 'push':
      board.setTile(cue.from, 'floor');
      await fly('crate', cue.from, cue.to, [1, 1]);
      return board.setTile(cue.to, 'crate');
    case 'smash':
      board.setTile(cue.to, 'floor');
      return Promise.all([
        shake(board.pawn(cue.who), '20deg', 350),
        effect(
          picture(cue.tile),
          cue.to,
          [{ scale: 1 }, { scale: 0.9, opacity: 1 }, { scale: 1.7, rotate: '35deg', opacity: 0 }],
          520,
        ),
      ]);
    case 'splash':
      return Promise.all([say('Splash!', cue.from), ...douse(cue.from, cue.doused)]);
    case 'rescue':
      board.setTile(cue.from, 'floor');
      return Promise.all([fly('victim', cue.from, cue.to, [1.2, 0.3]), say('Saved!', cue.from)]);
    case 'flail':
      return Promise.all([
        shake(board.pawn(cue.who), '25deg', 550),
        say('Aaah!', cue.from),
        ...douse(cue.from, cue.doused),
      ]);
    case 'pocket':
      board.setTile(cue.from, 'floor');
      return Promise.all([
        fly('valuables', cue.from, cue.to, [1.2, 0.3]),
        say(`+${cue.coins}`, cue.to),
      ]);
    case 'spread':
      return Promise.all(
        cue.flames.map(async ({ from, to, tile }) => {
          await Promise.all([
            fly('fire', from, to, [0.3, 1]),
            tile === 'victim' && say('Lost', to),
          ]);
          board.setTile(to, 'fire');
        }),
      );
    case 'burn':
      await Promise.all([shake(board.pawn(cue.who), '15deg', 500), say('−1 ♥', cue.at)]);
      board.pawn(cue.who).hidden = cue.health === 0;
      return;
    case 'collapse':
      return shake(board.root, '1.5deg', 900);
  }
}
