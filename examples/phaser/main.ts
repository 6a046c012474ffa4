import Phaser from 'phaser';
import { Battle } from 'roundkeeper';
import { rules } from './rules.js';
import { DuelScene } from './scene.js';

export const battle = new Battle(rules, {
  state: { hp: { knight: 12, wolf: 9 } },
  actors: ['knight', 'wolf'],
});

export const game = new Phaser.Game({
  type: Phaser.CANVAS,
  backgroundColor: '#1b2030',
  scale: { width: 480, height: 270, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  audio: { noAudio: true },
  scene: new DuelScene(battle),
});
