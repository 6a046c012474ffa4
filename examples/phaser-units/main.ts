import Phaser from 'phaser';
import { Battle } from 'roundkeeper';
import { preview } from 'roundkeeper/ai';
import { openTable } from 'roundkeeper/table';
import { strict } from 'roundkeeper/testing';
import { rules, type Game } from './rules.js';
import { show } from './show.js';
import { Unit } from './unit.js';

const action = { feat: 'strike', target: 'wolf' } as const;
const STRIKE = { type: 'declare', actor: 'knight', action } as const;
const actors = ['knight', 'wolf'];

const output = document.querySelector('output')!;
const button = (id: string) => document.getElementById(id) as HTMLButtonElement;

function play(battle: Battle<Game>, scene: Phaser.Scene): void {
  const note = () => preview(battle, 'knight', action).state.get('wolf')!.hp;
  const table = openTable(strict(battle), { note });
  table.on('error', console.error);
  const seat = show(table, scene);

  seat.subscribe(() => {
    const wolf = seat.view?.state.find(({ id }) => id === 'wolf');
    if (wolf) output.value = `The wolf has ${wolf.hp}`;
    for (const id of ['strike', 'preview', 'save']) button(id).disabled = seat.status !== 'asked';
    button('undo').disabled = !seat.canUndo;
  });
  button('strike').onclick = () => seat.send(STRIKE);
  button('undo').onclick = seat.undo;
  button('preview').onclick = async () => {
    output.value = `The wolf would have ${(await seat.look(STRIKE)).note}`;
  };

  let saved = JSON.stringify(battle.save());
  button('save').onclick = () => {
    saved = JSON.stringify(battle.save());
    output.value = 'The game is saved';
  };
  button('load').onclick = () => {
    seat.close();
    void table.close();
    play(Battle.load(rules, saved, { undo: true }), scene);
  };
}

function create(this: Phaser.Scene): void {
  for (const [at, id] of actors.entries()) {
    const square = this.make.graphics().fillStyle(at ? 0xb22222 : 0x4169e1);
    square.fillRect(0, 0, 80, 80).generateTexture(id, 80, 80).destroy();
    this.add.sprite(90 + 140 * at, 80, id).setName(id);
  }
  const state = new Map(actors.map((id) => [id, new Unit(id, 10)]));
  play(new Battle(rules, { state, actors, undo: true }), this);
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
