// Questions as a user would type them, each with the guides that answer it. They are model-written,
// and each list was written before its results were seen.

/** The ranking was tuned on these, and each must be answered. */
export const QUESTIONS = {
  'how do I make poison deal damage every turn': ['effects'],
  'can a unit counterattack when it is hit?': ['reactions', 'triggers'],
  'how to wait for an animation to finish before the next action': [
    'playback',
    'phaser',
    'tutorial',
  ],
  'let the player take back a move': ['rewind'],
  'summon a new unit in the middle of a round': ['edits'],
  'what happens when a unit dies before its turn': ['edits'],
  'both players pick their moves at the same time': ['turn-order', 'beats'],
  'show who goes next in a turn order bar': ['turn-order'],
  'faster units should act more often': ['turn-order', 'how-do-i'],
  'how do I write an enemy AI': ['bots', 'rules', 'recipes', 'tutorial', 'which'],
  'hide enemies that the player cannot see': ['fog'],
  'stop players from cheating in a multiplayer game': ['online', 'tables'],
  'limit how long a player can think': ['deadlines'],
  'spell with a cooldown of three turns': ['resources', 'how-do-i'],
  'keep hit points and injuries between missions': ['campaigns'],
  'why was my action refused': ['reference', 'rules', 'which'],
  'armor that reduces incoming damage': ['triggers'],
  'draw a hand of cards and reshuffle the discard pile': ['decks'],
  'force a dice roll in a unit test': ['testing'],
  'separate movement and shooting phases': ['stages'],
};

/** The ranking was not tuned on these, so never change it for one of them. Pages may gain their words. */
export const UNTUNED_QUESTIONS = {
  'how do I make a unit lose its next turn': ['edits', 'how-do-i'],
  'can the player respond to a card with another card': ['reactions'],
  'regenerate health at the start of each round': ['effects', 'rules'],
  'give a weapon limited ammo and a reload': ['resources', 'how-do-i'],
  'plus two to attack while flanking': ['triggers'],
  'enemy switches to my team': ['edits', 'how-do-i'],
  'host a game on a websocket server': ['tables', 'online', 'tutorial'],
  'what if the opponent never makes a move': ['deadlines'],
  'continue a game after closing the browser': ['history', 'tutorial', 'tables'],
  'simulate a thousand battles to get win rates': ['bots'],
  'highlight the outcome of a move before confirming it': ['previews'],
  'go back to the start of the previous round': ['rewind'],
  'pick one of three cards to discard': ['waiting', 'decks'],
  'alternating activations like in a wargame': ['turn-order'],
  'how to debug what is in the action queue': ['inspector'],
  'is there a vue example': ['react'],
  'does the computer player see through the fog': ['bots', 'fog'],
  'an attack that hits twice': ['rules', 'waiting', 'which'],
  'maximum size of a save file': ['save-format', 'reference'],
  'Math.random throws an error in strict mode': ['testing', 'phaser'],
};
