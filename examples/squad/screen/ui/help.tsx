import { RECOIL } from '../../effects.js';
import { VENT_DAMAGE } from '../../feats/environment.js';
import { MINE_DAMAGE } from '../../feats/mines.js';
import { SQUAD } from '../../maps.js';
import { SPOTTING_RANGE } from '../../sight.js';
import type { Kind } from '../../types.js';
import { PROFILES } from '../../units.js';
import { capital, FEATS, featText, KINDS, type Feat } from '../words.js';
import { Dialog } from './dialog.js';
import { Figure, Icon } from './icons.js';

const KEYS = {
  Arrows: 'Point at a cell',
  Enter: 'Pick or confirm',
  Esc: 'Cancel',
  '1–6': 'Actions; again for the next target',
  N: 'Next unit',
  E: 'End turn',
  Z: 'Undo',
  W: 'Rewind',
  R: 'Replay; P pauses it',
  S: 'Skip animation',
  F: 'Speed',
  Q: 'Sound on or off',
  I: 'Inspector',
  H: 'Help',
  M: 'Menu',
};

interface Props {
  isWatchSecret: boolean;
  onClose: () => void;
  onHints: () => void;
}

export const Help = ({ isWatchSecret, onClose, onHints }: Props) => (
  <Dialog title="How to play" className="help" onClose={onClose}>
    <p>
      <b>You win</b> by defeating every foe, reinforcements included. <b>You lose</b> if all four of
      you fall, or if the last round ends first.
    </p>
    <h3>Your turn</h3>
    <p>
      Each unit has two points, and each action costs one. Switch between units as you like. Pick a
      teal cell to move, or a foe to aim; by touch, tap again to confirm. The turn ends when all
      points are spent.
    </p>
    <ul className="entries">
      {(Object.keys(FEATS) as Feat[]).map((feat) => (
        <li key={feat}>
          <Icon name={feat} />
          <p>
            <b>{FEATS[feat].name}</b> {featText(feat, isWatchSecret)}
          </p>
        </li>
      ))}
    </ul>
    <h3>Shots and cover</h3>
    <ul>
      <li>
        The chance to hit is aim less defence, and at least 5%. Range counts cells without
        diagonals.
      </li>
      <li>
        A crate gives 30 defence and a wall 40, if it is beside the target on the shooter’s side.
      </li>
      <li>
        Each shot costs {RECOIL} aim for the rest of the turn. A unit’s first kill in a turn refunds
        a point.
      </li>
    </ul>
    <h3>Fog and dangers</h3>
    <ul>
      <li>
        Walls block sight, and crates do not. Any foe can hide in the dark, and snipers and sappers
        also in the haze, until you are within {SPOTTING_RANGE}. A move stops short if a hidden foe
        is in the way.
      </li>
      <li>
        Amber corners mark the cells that a foe in sight is watching. A unit that is hit on its way
        may halt or press on.
      </li>
      <li>
        Red stripes mark a shell, which does {PROFILES.lobber.damage[0]} damage to anyone there in
        the enemy’s next turn. Killing its lobber stops it.
      </li>
      <li>
        Glowing vents do {VENT_DAMAGE} damage to whoever is on them as a round ends. The enemy’s
        mines are unseen, and do {MINE_DAMAGE}.
      </li>
    </ul>
    <h3>Who is who</h3>
    <ul className="entries">
      {(Object.keys(KINDS) as Kind[]).map((kind) => (
        <li key={kind}>
          <Figure kind={kind} side={Object.values(SQUAD).includes(kind) ? 'squad' : 'enemy'} />
          <p>
            <b>{capital(kind)}</b> {KINDS[kind]}
          </p>
        </li>
      ))}
    </ul>
    <h3>Going back</h3>
    <p>
      Undo takes back an order that rolled no dice and revealed no foe. Rewind goes back to any
      order. The game saves itself after each one.
    </p>
    <h3>Keys</h3>
    <ul className="entries keys">
      {Object.entries(KEYS).map(([key, does]) => (
        <li key={key}>
          <kbd>{key}</kbd>
          {does}
        </li>
      ))}
    </ul>
    <footer>
      <button
        onClick={() => {
          onHints();
          onClose();
        }}
      >
        Show the hints again
      </button>
    </footer>
  </Dialog>
);
