import type { Battle } from '../battle.js';
import { INTERNALS } from '../data/internals.js';
import type { Core } from '../round/port.js';
import type { Notes } from './notes.js';
import type { Watch } from './watch.js';
import { errorText } from './words.js';

/** What the panels draw from: the battle, and what the user has opened, typed and picked. */
export class Screen {
  tab = 'Round';
  /** Why the last thing that the user tried failed. */
  problem = '';
  /** What is in each text box and menu. */
  readonly fields = new Map<string, string>();
  /** The nodes that the user has opened or closed. */
  readonly opened = new Map<string, boolean>();
  /** How many rows of each long list are shown. */
  readonly lengths = new Map<string, number>();
  /** What is ticked for each open choice, in the order of ticking. */
  readonly picks = new Map<string, number[]>();
  /** The position that the seek bar points at, while a table keeps the battle at the present. */
  place: number | undefined = undefined;
  /** The position that the user is being asked about, before all that follows it is dropped. */
  cutAt: number | undefined = undefined;
  /** The id of an element that is to get the focus at the next redraw. */
  focusOn = '';

  constructor(
    readonly battle: Battle,
    readonly watch: Watch,
    readonly redraw: () => void,
    /** Closes the inspector, if the user may. */
    readonly dismiss: (() => void) | false,
  ) {}

  /** For reading only. */
  get core(): Core {
    return this.battle[INTERNALS].session.core;
  }

  get notes(): Notes {
    return this.watch.notes;
  }

  /** What plays the battle: a table, or a loop over `playRound` or `playback`. */
  get driver(): 'table' | 'loop' | undefined {
    const { driver } = this.battle[INTERNALS].session;
    return driver && (driver.follow ? 'table' : 'loop');
  }

  field(name: string): string {
    return this.fields.get(name) ?? '';
  }

  /** A handler that does something for the user, and shows the result or the error. */
  handler(act: (event: Event) => unknown): (event: Event) => void {
    return (event) => {
      this.problem = '';
      try {
        act(event);
      } catch (error) {
        this.problem = errorText(error);
      }
      this.redraw();
    };
  }
}
