import type { Battle, BattleEvent } from 'roundkeeper';
import { planTurn } from './planner.js';
import type { Rescue } from './types.js';

interface Options {
  show: (event: BattleEvent<Rescue>) => void | Promise<void>;
  /** Stops at this many round ends. */
  rounds?: number;
  /** Stops after the event that is being shown. */
  signal?: AbortSignal;
  /** Stops where the recording has no more answers, instead of asking the planner. */
  replay?: boolean;
}

/** Plays a new, resumed or replayed battle. It can be saved wherever this stops. */
export async function play(
  battle: Battle<Rescue>,
  { show, rounds = Infinity, signal, replay }: Options,
): Promise<void> {
  // A save can hold an open request whose event was shown before it was made.
  if (!replay) answer(battle);
  do {
    for await (const event of battle.playback()) {
      await show(event);
      if (signal?.aborted) return;
      if (replay) {
        const atRest = event.type === 'roundEnd' || event.type === 'request';
        if (atRest && !battle.replaying && (battle.phase === 'idle' || battle.requests.length > 0))
          return;
      } else if (event.type === 'request') answer(battle);
    }
  } while (battle.phase !== 'over' && --rounds > 0);
}

function answer(battle: Battle<Rescue>): void {
  const actor = battle.requests[0]?.actor;
  if (actor === undefined) return;
  for (const action of planTurn(battle, actor)) battle.declare(actor, action);
  battle.commit(actor);
}
