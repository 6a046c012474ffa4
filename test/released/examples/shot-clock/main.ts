// Hot-seat pool with a shot clock. Potting a ball keeps the table; stalling loses it.
import { currentSeat, makeTurnClock, makeTurnOrder, recordPlayedTurn, tickTurn } from 'roundkeeper';

const policy = 'rotateUnlessScored';
const game = {
  clock: makeTurnClock(makeTurnOrder(['stripes', 'solids'] as const), 5),
  potted: { stripes: 0, solids: 0 },
};

// What the players do, by tick. Stripes walks away after potting at tick 3.
const shots = new Map([
  [3, 'pots'],
  [10, 'misses'],
  [12, 'pots'],
  [13, 'misses'],
  [16, 'pots'],
]);

for (let tick = 1; tick <= 16; tick++) {
  const player = currentSeat(game.clock.order)!;
  const shot = shots.get(tick);
  if (shot === 'pots') game.potted[player]++;
  const outcome = shot
    ? recordPlayedTurn(game.clock, policy, shot === 'pots')
    : tickTurn(game.clock, policy);
  if (outcome !== 'running') console.log(`tick ${tick}: ${player} ${shot ?? 'stalls'}, ${outcome}`);
}
console.log(`stripes ${game.potted.stripes}, solids ${game.potted.solids}`);
