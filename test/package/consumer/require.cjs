const playRound = require('./round.cjs');

playRound(require);
