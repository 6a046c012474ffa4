// Deals Klondike in a world, draws three cards, then returns to a save of the deal.
// Run it with `npx tsx examples/solitaire/main.ts`.
import { makeSeededRng } from 'roundkeeper';
import {
  createPile,
  EcsWorld,
  installPiles,
  movePileTop,
  pileItems,
  pileSize,
  shufflePile,
  type EntityId,
} from 'roundkeeper/ecs';

const world = new EcsWorld();
installPiles(world);
const faces = world.registerComponent<string>({ name: 'face' });
const faceUp = world.registerTag({ name: 'faceUp' });

const cards = [...'♠♥♦♣'].flatMap((suit) =>
  [...'A23456789TJQK'].map((rank) => {
    const card = world.createEntity();
    faces.set(card, rank + suit);
    return card;
  }),
);
const stock = createPile(world, cards);
const waste = createPile(world);
const columns = Array.from({ length: 7 }, () => createPile(world));

function turnUp(pile: EntityId): void {
  for (const card of movePileTop(world, stock, pile)) faceUp.add(card);
}

function picture(pile: EntityId): string {
  const shown = pileItems(world, pile).map((card) => (faceUp.has(card) ? faces.get(card) : '##'));
  return shown.join(' ') || 'empty';
}

function report(moment: string): void {
  console.log(`${moment}: stock ${pileSize(world, stock)}, waste ${picture(waste)}`);
}

shufflePile(world, stock, makeSeededRng('klondike'));
columns.forEach((column, hidden) => {
  movePileTop(world, stock, column, hidden);
  turnUp(column);
  console.log(picture(column));
});
report('Dealt');

const saved = JSON.stringify(world);
for (let drawn = 0; drawn < 3; drawn++) turnUp(waste);
report('Drew three');

world.loadJSON(JSON.parse(saved));
report('Loaded');
