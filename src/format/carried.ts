import { isObject } from '../data/checks.js';
import { copyData } from '../data/json.js';
import { aCount, anId, fault, fields, listOf, oneOf, once, optional } from '../data/shape.js';
import { refuse, SaveError } from '../model/errors.js';
import type { Carried } from '../model/saves.js';
import type { Rulebook } from '../rules/rulebook.js';
import { deckShape, effectShapes } from './check-fields.js';
import { nameShapes } from './check-names.js';
import { PILES, Renamer, type Loose } from './renamer.js';

/** Games had keys called `carried` before, so only a value with this mark is the library's. */
export const CARRIED = { mark: 'roundkeeper/carried', format: 1 } as const;

/** A private, checked copy of what `ctx.carry` gave, with today's names. Nothing, if it is anything else. */
export function readCarried(rules: Rulebook, given: unknown, path: string): Carried | undefined {
  if (!isObject(given) || given.mark !== CARRIED.mark) return;
  try {
    const data = copyData(given, path);
    check(rules, data, path);
    return data as unknown as Carried;
  } catch (error) {
    if (error instanceof SaveError) refuse('malformed', error.message);
    throw error;
  }
}

function check(rules: Rulebook, data: Loose, path: string): void {
  fields({ format: aCount, version: aCount })(data, path);
  const { format, version } = data as Loose & { format: number; version: number };
  if (format > CARRIED.format)
    fault(`${path}.format`, `is ${format}, which needs a newer Roundkeeper.`);
  if (version > rules.version)
    fault(`${path}.version`, `is ${version}, newer than these rules' ${rules.version}.`);
  const renamer = new Renamer(rules.renamed ?? [], version);
  renamer.belongings(data);
  renamer.list(data, 'effects', renamer.effect);
  const names = nameShapes(rules, version);
  fields<Carried>(
    {
      format: oneOf(CARRIED.format),
      id: anId,
      deck: optional(deckShape(names)),
      effects: listOf(fields(effectShapes(names))),
      resources: optional(names.amounts),
    },
    ({ deck }) => {
      if (!deck) return;
      if (!rules.deck) fault(`${path}.deck`, 'needs deck: { handSize } in the rules.');
      const ids = new Set();
      for (const pile of PILES)
        for (const { id } of deck[pile]) once(ids, id, `${path}.deck.${pile}`);
    },
  )(data, path);
}
