import type Phaser from 'phaser';
import type { Table } from 'roundkeeper/table';
import { tween } from '../phaser/tween.js';
import type { Game } from './rules.js';

/** Seats a scene whose sprites are each named by a unit's id. */
export function show(table: Table<Game, number>, scene: Phaser.Scene) {
  const spriteOf = (id: string) => scene.children.getByName(id) as Phaser.GameObjects.Sprite;
  const seat = table.seat('knight', {
    async present(event, { signal }) {
      if (event.type !== 'cue') return;
      const { x, y } = spriteOf(event.cue.hurt);
      const damage = scene.add.text(x, y, `-${event.cue.damage}`).setOrigin(0.5);
      await tween(scene, damage, { y: y - 60 }, signal);
      damage.destroy();
    },
  });
  // An undo presents nothing, so draw from the view whenever it changes.
  seat.subscribe(() => {
    for (const { id, hp } of seat.view?.state ?? []) spriteOf(id).setAlpha(hp / 10);
  });
  return seat;
}
