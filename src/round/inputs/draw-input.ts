import type { AnyInput } from '../../model/any-game.js';
import type { RandomFn } from '../../random/rng.js';
import { MOST_QUEUED } from '../../rules/actions.js';
import type { FeatRecord } from '../../rules/rulebook.js';
import type { AllParts } from '../all-parts.js';
import { featsToTry, toAction } from '../core/planning/options.js';
import { commitFault } from '../core/planning/price.js';
import type { Actor } from '../core/records.js';
import { isLegal } from './legal-actions.js';

/** After this many misses most candidates are illegal, and it is quicker to list the others. */
const MOST_DRAWS = 6;

const NO_TARGET = [{}];

/**
 * One of an actor's legal declarations, or its commit, all equally likely. It judges only what it
 * draws, where `legalInputs` judges every candidate. It gives nothing if it finds none, or if cards,
 * schemas or optional targets come into it.
 */
export function drawInput(m: AllParts, actor: Actor, random: RandomFn): AnyInput | undefined {
  const kind = actor.request?.kind;
  if ((kind !== 'turn' && kind !== 'plan') || actor.deck || actor.actions.size >= MOST_QUEUED)
    return;
  let first: Candidates | undefined;
  let count = 0;
  for (const feat of featsToTry(m, actor, actor)) {
    if (feat.schema || feat.targeted === 'optional') return;
    const options = optionsOf(m, actor, feat);
    first = { feat, options, next: first };
    count += options.length;
  }
  for (let draws = 0; draws < MOST_DRAWS; draws++) {
    let at = Math.floor(random() * (count + 1));
    let drawn = first;
    for (; drawn && at >= drawn.options.length; drawn = drawn.next) at -= drawn.options.length;
    if (drawn) {
      const action = toAction(m, drawn.feat, drawn.options[at]);
      if (isLegal(m, actor, actor, drawn.feat, action))
        return { type: 'declare', actor: actor.id, action };
    } else if (!commitFault(m, actor)) return { type: 'commit', actor: actor.id };
  }
}

interface Candidates {
  feat: FeatRecord;
  options: readonly unknown[];
  next: Candidates | undefined;
}

function optionsOf(m: AllParts, actor: Actor, feat: FeatRecord): readonly unknown[] {
  const { name, options, targeted } = feat;
  if (!options) return targeted ? [] : NO_TARGET;
  return m.calls.call('query', `feats.${name}.options`, actor, undefined, () => {
    const given = options(m.queryCtx);
    return Array.isArray(given) ? (given as unknown[]) : [...given];
  });
}
