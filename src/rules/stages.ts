import { isId, isList, need, needAmount, needKeys, needOneOf, needRule } from '../data/checks.js';
import type { Rules } from '../model/rules.js';
import type { Stage } from '../model/stages.js';
import { bySides } from '../order/sides.js';
import type { Strategy } from '../order/strategy.js';
import { free } from '../planning/free.js';
import { planningMode } from '../planning/modes.js';
import { show } from '../random/show.js';
import type { StageRecord } from './rulebook.js';

/** The rules' own order, planning and budget: the one pass of a round that has no stages. */
export function compilePass(rules: Rules): StageRecord {
  const pass = settingsOf('', rules);
  if (!rules.stages) pass.order.allow?.(pass.planning);
  else refuseTimeline(pass.order);
  return {
    ...pass,
    name: undefined,
    when: undefined,
    again: undefined,
    sides: undefined,
    feats: undefined,
    plays: undefined,
    declaresAhead: !!pass.planning.betweenRounds,
  };
}

export function compileStages(
  rules: Rules,
  pass: StageRecord,
  featNames: string[],
): StageRecord[] | undefined {
  const { stages } = rules;
  if (stages === undefined) return;
  need(isList(stages) && stages.length, 'stages', 'an array of at least one stage', stages);
  const names = new Set();
  const compiled = stages.map((stage, at): StageRecord => {
    const path = `stages[${at}]`;
    needKeys(path, stage, [
      'name',
      'when',
      'again',
      'sides',
      'feats',
      'plays',
      'order',
      'planning',
      'budget',
    ]);
    const { name, when, sides } = stage;
    // An instance of a class may have a method of this name for a use of its own.
    const again = Object.hasOwn(stage, 'again') ? stage.again : undefined;
    need(
      typeof name === 'string' && !names.has(name),
      `${path}.name`,
      'a name that no other stage has',
      name,
    );
    names.add(name);
    if (when !== undefined) needRule(`${path}.when`, when);
    if (again !== undefined) needRule(`${path}.again`, again);
    need(
      sides === undefined || (isList(sides) && sides.every(isId)),
      `${path}.sides`,
      'an array of sides',
      sides,
    );
    const feats = featsOf(`${path}.feats`, stage.feats, featNames);
    const plays = featsOf(`${path}.plays`, stage.plays, featNames) ?? feats;
    const own = settingsOf(`${path}.`, stage, pass);
    // Where nothing may be declared, there is nothing to ask anyone.
    const planning = feats?.size === 0 ? free : own.planning;
    if (plays?.size === 0 && planning.playsAtOnce) {
      throw new TypeError(
        `Stage ${show(name)} plays nothing, so it has no turns to ask in. Use planning "ahead" or "simultaneous".`,
      );
    }
    refuseTimeline(own.order);
    own.order.allow?.(planning);
    const declaresAhead = !!planning.betweenRounds && feats?.size !== 0;
    return {
      ...own,
      name,
      when: when?.bind(stage),
      again: again?.bind(stage),
      sides: sides && new Set(sides),
      feats,
      plays,
      planning,
      declaresAhead,
    };
  });
  compiled.forEach((stage, at) => needPlayer(stage, compiled.slice(at)));
  return compiled;
}

function settingsOf(
  path: string,
  given: Pick<Stage, 'order' | 'planning' | 'budget'>,
  defaults?: StageRecord,
) {
  const order = (given.order || defaults?.order || bySides()) as Strategy;
  need(
    typeof order.open === 'function',
    `${path}order`,
    'what byInitiative(), bySides(), byCharge(), byLineup() or byBeats() returns',
    order,
  );
  const { budget } = given;
  if (typeof budget === 'function') needRule(`${path}budget`, budget);
  else if (budget !== undefined) needAmount(`${path}budget`, budget);
  return {
    order,
    planning: planningMode(given.planning === undefined ? defaults?.planning.name : given.planning),
    budget: typeof budget === 'function' ? budget.bind(given) : (budget ?? defaults?.budget),
  };
}

function featsOf(path: string, names: unknown, known: string[]): Set<string> | undefined {
  if (names === undefined) return;
  need(isList(names), path, 'an array of feats', names);
  return new Set(names.map((name) => needOneOf(`A feat of ${path}`, name as string, known)));
}

/** What no stage from here on plays would be declared only to be cancelled. */
function needPlayer(stage: StageRecord, fromHere: StageRecord[]): void {
  for (const feat of stage.feats ?? []) {
    if (fromHere.some(({ plays }) => !plays || plays.has(feat))) continue;
    throw new TypeError(
      `Feat ${show(feat)} is declared in stage ${show(stage.name)}, and no stage from there on plays it. Add it to a stage's plays.`,
    );
  }
}

function refuseTimeline({ name }: Strategy): void {
  if (name !== 'byCharge') return;
  throw new TypeError(
    'byCharge takes no stages, as its turns come from a clock. Use byInitiative or byLineup, or round hooks in place of stages.',
  );
}
