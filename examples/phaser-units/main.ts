import Phaser from 'phaser';
import { Battle } from 'roundkeeper';
import { preview } from 'roundkeeper/ai';
import { strict } from 'roundkeeper/testing';
import { rules } from './rules.js';
import { show } from './show.js';
import { Unit } from './unit.js';

const STRIKE = { feat: 'strike', target: 'wolf' } as const;
const actors = ['knight', 'wolf'];
const state = new Map(actors.map((id) => [id, new Unit(id, 10)]));

export let battle = strict(new Battle(rules, { state, actors, undo: true }));

function create(this: Phaser.Scene): void {
  for (const [at, id] of actors.entries()) {
    const square = this.make.graphics().fillStyle(at ? 0xb22222 : 0x4169e1);
    square.fillRect(0, 0, 80, 80).generateTexture(id, 80, 80).destroy();
    this.add.sprite(90 + 140 * at, 80, id).setName(id);
  }
  let hide = show(battle, this);
  let saved = JSON.stringify(battle.save());

  const output = document.querySelector('output')!;
  const wolf = (units: typeof state) => units.get('wolf')!.hp;
  const button = (id: string, act: () => string | void) =>
    document.getElementById(id)!.addEventListener('click', () => {
      output.value = act() ?? `The wolf has ${wolf(battle.state)}`;
    });
  button('strike', () => {
    battle.declare('knight', STRIKE);
    battle.runRound();
  });
  button('preview', () => `The wolf would have ${wolf(preview(battle, 'knight', STRIKE).state)}`);
  button('undo', () => (battle.canUndo() ? void battle.undo() : 'There is nothing to undo'));
  button('save', () => void (saved = JSON.stringify(battle.save())));
  button('load', () => {
    hide();
    battle = strict(Battle.load(rules, saved, { undo: true }));
    hide = show(battle, this);
  });
  output.value = `The wolf has ${wolf(battle.state)}`;
}

export const game = new Phaser.Game({
  type: Phaser.CANVAS,
  parent: 'app',
  width: 320,
  height: 160,
  backgroundColor: '#1b2030',
  audio: { noAudio: true },
  scene: { create },
});
