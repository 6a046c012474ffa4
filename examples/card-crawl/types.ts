import type { Deck } from 'roundkeeper';
import type { Breed, CardId, Luck, Tactic } from './cards.js';

export interface Unit {
  hp: number;
  /** Its cell in the corridor. */
  at: number;
  /** A hero's revealed cards, the leading one first. */
  shown?: CardId[];
  /** The hero that called up a summon. */
  owner?: string;
  /** Which deck a monster follows. */
  breed?: Breed;
}

export interface Game {
  state: {
    units: Record<string, Unit>;
    /** All monsters of a breed follow the one card in its deck's hand. */
    tactics: Record<Breed, Deck<Tactic>>;
    /** Every attack, by anyone, draws from this deck. */
    luck: Deck<Luck>;
  };
  actor: string;
  action:
    | { feat: 'pick'; pair: CardId[] }
    | { feat: 'rest' }
    | { feat: 'play'; card: CardId[] }
    | { feat: 'attack'; from: CardId; target: string }
    | { feat: 'summon'; from: CardId }
    | { feat: 'move'; from: CardId; target: number }
    | { feat: 'hunt' }
    | { feat: 'strike'; target: string; power: number };
  card: { id: CardId };
  stage: 'pick' | 'act';
  /** The two halves and the two cards of a turn. Each can be used once. */
  resource: 'top' | 'bottom' | 'lead' | 'second';
  choice: { lose: Game['card'] };
  cue: string;
  view: { units: Record<string, Unit>; tactics: Record<string, Tactic | undefined> };
  result: 'heroes' | 'monsters';
}
