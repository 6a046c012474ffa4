import playRound from './round.cjs';

await playRound((name) => import(name));
