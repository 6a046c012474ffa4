import Phaser from 'phaser';
import { Battle } from 'roundkeeper';
import { openTable } from 'roundkeeper/table';
import { strict } from 'roundkeeper/testing';
import { rules } from './rules.js';
import { DuelScene } from './scene.js';

const state = { hp: { knight: 12, wolf: 9 } };
export const table = openTable(strict(new Battle(rules, { state, actors: ['knight', 'wolf'] })));
table.on('error', console.error);

export const game = new Phaser.Game({
  type: Phaser.CANVAS,
  backgroundColor: '#1b2030',
  scale: { width: 480, height: 270, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  audio: { noAudio: true },
  scene: new DuelScene(table),
});
