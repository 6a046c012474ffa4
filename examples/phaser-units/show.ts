import type Phaser from 'phaser';
import type { Battle } from 'roundkeeper';
import type { Game } from './rules.js';

/** Lends the scene's sprites, each named by a unit's id, to a battle. Returns what ends that. */
export function show(battle: Battle<Game>, scene: Phaser.Scene): () => void {
  function attach() {
    for (const unit of battle.state.values()) {
      if (unit.sprite) continue;
      unit.sprite = scene.children.getByName(unit.id) as Phaser.GameObjects.Sprite;
      unit.draw();
    }
  }
  attach();
  battle.on('change', attach); // an undo builds new units
  return () => {
    battle.off('change', attach);
    for (const unit of battle.state.values()) unit.sprite = undefined;
  };
}
