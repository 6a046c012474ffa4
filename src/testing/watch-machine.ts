import { isId } from '../data/checks.js';
import { suggest } from '../model/errors.js';
import type { Id } from '../model/game.js';
import { show } from '../random/show.js';
import type { Machine } from '../round/machine.js';
import type { Frame } from '../round/records.js';
import { watchOptions } from './ignored-options.js';
import { intercept } from './intercept.js';
import type { Referee } from './referee.js';

/** Who has ever joined, by their place in the order of joining and by id. */
export interface Joined {
  serials: Set<number>;
  ids: Set<Id>;
}

/** Shows the referee each rule that a machine runs. */
export function watchMachine(m: Machine, referee: Referee, joined: Joined): void {
  intercept(m.calls, 'call', (call, rule, actor, action, run) =>
    call(rule, actor, action, (...given) =>
      referee.rule({ rule, actor: actor?.id, action }, () => {
        const result = run(...given);
        referee.returned(result);
        return result;
      }),
    ),
  );
  // Feats are the hot path, and do not go through `calls`.
  intercept(m.actions, 'run', (run, frame) => {
    const { actor, action } = frame.task;
    return referee.rule({ rule: 'run', actor: actor.id, action }, () => {
      const restore = watchResult(frame, referee);
      try {
        return run(frame);
      } finally {
        restore();
      }
    });
  });
  watchEffects(m, referee, joined);
  watchOptions('ctx', m.ctx, (deed, advice) => referee.blame(deed, advice));
}

/** Forks share the feat, so it is watched only for this one stretch. */
function watchResult({ task, generator }: Frame, referee: Referee): () => void {
  const watch = (steps: { next(): IteratorResult<unknown> }) =>
    intercept(steps, 'next', (next) => {
      const step = next();
      if (step.done) referee.returned(step.value);
      return step;
    });
  if (generator) return watch(generator);
  let restoreNext: (() => void) | undefined;
  const restoreRun = intercept(task.feat, 'run', (run, ctx, action) => {
    const result = run(ctx, action);
    const steps = result as Partial<Generator> | undefined;
    if (steps?.next && steps.throw) restoreNext = watch(steps as Generator);
    else referee.returned(result);
    return result;
  });
  return () => {
    restoreRun();
    restoreNext?.();
  };
}

function watchEffects({ roster, effects }: Machine, referee: Referee, joined: Joined): void {
  const note = ({ id, serial }: { id: Id; serial: number }) => {
    joined.ids.add(id);
    joined.serials.add(serial);
  };
  roster.list.toArray().forEach(note);
  intercept(roster, 'add', (add, actor) => {
    note(actor);
    add(actor);
  });
  intercept(effects, 'add', (add, spec) => {
    const id = add(spec);
    // Of a battle that was loaded, it cannot be known who had joined and left before.
    if (joined.serials.size < roster.lastSerial) return id;
    const needed = { on: spec.on, 'that ends with': spec.endsWithSource && spec.source };
    for (const [role, actor] of Object.entries(needed)) {
      if (!isId(actor) || joined.ids.has(actor)) continue;
      const twin = [...joined.ids].find((each) => String(each) === String(actor));
      const hint =
        twin === undefined
          ? suggest(actor, roster.ids(undefined).slice(0, 20) as string[])
          : `Did you mean ${show(twin)}?`;
      referee.blame(
        `added effect ${show(spec.kind)} ${role} ${show(actor)}, who never joined,`,
        `It is ignored. ${hint}`,
      );
    }
    return id;
  });
}
