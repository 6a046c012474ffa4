import { useState } from 'react';
import type { Mark } from 'roundkeeper';
import type { Game } from '../../types.js';
import { describe } from '../words.js';
import { Confirm, Dialog } from './dialog.js';

function labelOf({ input, actor, action }: Mark<Game>): string {
  if (action) return describe(actor!, action);
  return input === 'choose' ? `${actor} decides under fire` : 'The squad ends its turn';
}

interface Props {
  decisions: Mark<Game>[];
  onRewind: (at: number) => void;
  onClose: () => void;
}

export function Rewind({ decisions, onRewind, onClose }: Props) {
  const [picked, setPicked] = useState<Mark<Game>>();
  const lost = picked ? decisions.filter(({ at }) => at >= picked.at).length : 0;
  return (
    <>
      <Dialog title="Rewind" onClose={onClose}>
        <p>
          {decisions.length > 0
            ? 'Go back to just before an order. The dice go back too, so the same orders roll the same.'
            : 'You have given no orders yet.'}
        </p>
        <ol className="decisions">
          {decisions.toReversed().map((mark) => (
            <li key={mark.at}>
              <button onClick={() => setPicked(mark)}>
                <small>Round {mark.round}</small> {labelOf(mark)}
              </button>
            </li>
          ))}
        </ol>
      </Dialog>
      {picked && (
        <Confirm
          title="Rewind the battle?"
          text={`This goes back to before “${labelOf(picked)}” in round ${picked.round}. You lose ${lost === 1 ? 'that order' : `${lost} orders`} and all that followed.`}
          yes="Rewind"
          onYes={() => onRewind(picked.at)}
          onClose={() => setPicked(undefined)}
        />
      )}
    </>
  );
}
