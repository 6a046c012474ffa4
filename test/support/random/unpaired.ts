/**
 * How events break the guarantee that each turn and action ends once, in order; empty if they keep it.
 * Say `midway` if the events start from a save, where turns may be running already,
 * and `inBeats` if the rules have beats, whose actions overlap.
 */
export function unpaired(events, { midway = false, inBeats = false } = {}) {
  const faults = [...misnested(events, inBeats), ...strayStages(events, midway)];
  const turns = new Map();
  const actions = new Map();
  for (const { type, actor, id } of events) {
    const running = turns.get(actor) ?? 0;
    if (type === 'turnStart') turns.set(actor, running + 1);
    else if (type === 'turnEnd') {
      if (running) turns.set(actor, running - 1);
      else if (!midway) faults.push(`turnEnd of ${actor} has no turnStart`);
    } else if (['declared', 'actionStart', 'actionEnd', 'actionDropped'].includes(type)) {
      const last = actions.get(id);
      if (last === 'actionEnd' || last === 'actionDropped' || last === type)
        faults.push(`${type} of action ${id} follows its ${last}`);
      else if (type === 'actionEnd' && last !== 'actionStart' && !midway)
        faults.push(`actionEnd of action ${id} has no actionStart`);
      actions.set(id, type);
    } else if (['stageEnd', 'roundEnd', 'battleEnd'].includes(type)) {
      for (const [who, count] of turns) if (count) faults.push(`${who}'s turn outlives ${type}`);
      for (const [each, last] of actions)
        if (last === 'actionStart' || (last === 'declared' && type === 'battleEnd'))
          faults.push(`action ${each} outlives ${type}`);
    }
  }
  return faults;
}

/** An action that starts inside another ends before that one does. */
function* misnested(events, inBeats) {
  const open = [];
  for (const { type, id } of events) {
    if (type === 'actionStart') open.push(id);
    else if ((type === 'actionEnd' || type === 'actionDropped') && open.includes(id)) {
      if (open.at(-1) !== id && !inBeats) yield `action ${id} ends before one inside it`;
      open.splice(open.indexOf(id), 1);
    } else if (type === 'turnStart' && open.length) yield `a turn starts inside action ${open[0]}`;
  }
}

/** Stages follow each other, and each ends within its round. */
function* strayStages(events, midway) {
  let open;
  for (const { type, stage } of events) {
    if (open && (type === 'stageStart' || type === 'roundEnd')) yield `${open} outlives ${type}`;
    if (type === 'stageEnd' && open !== stage && (open || !midway)) yield `${stage} has no start`;
    if (type === 'stageStart') open = stage;
    else if (type === 'stageEnd') open = undefined;
  }
}

export const hasBeats = ({ order, stages = [] }) =>
  [order, ...stages.map((stage) => stage.order)].some((each) => each?.name === 'byBeats');

/** Give it what listeners heard: a driver is not told who leaves and joins between rounds. */
export function* benchedTurns(events) {
  const benched = new Set();
  for (const { type, actor, takesTurns } of events) {
    if (type === 'actorChanged' && !takesTurns) benched.add(actor);
    else if (type === 'actorChanged' || type === 'left') benched.delete(actor);
    else if (type === 'turnStart' && benched.has(actor)) yield `${actor} gets a turn on the bench`;
  }
}
