import { isList } from '../data/checks.js';
import { copyData, pathTo } from '../data/json.js';
import { aCount, fault, fields, is, listOf, once, oneOf, setOf } from '../data/shape.js';
import { messageOf, SaveError } from '../model/errors.js';
import type { ComponentDef, EntityId, SavedWorld } from './types.js';

/** A save that has been copied and checked. The maps keep the order of the saved lists. */
export interface Contents {
  nextId: EntityId;
  entities: Set<EntityId>;
  components: Map<string, Map<EntityId, unknown>>;
  tags: Map<string, EntityId[]>;
}

export function readSave(
  input: unknown,
  components: ReadonlyMap<string, { def: ComponentDef<unknown> }>,
  tags: ReadonlyMap<string, unknown>,
): Contents {
  const save = copyData(input, 'save') as SavedWorld;
  const { nextId } = checkOutline(save);
  const anEntity = is(
    `a whole number, 1 or more and below nextId (${nextId})`,
    (id) => Number.isInteger(id) && (id as number) >= 1 && (id as number) < nextId,
  );
  setOf(anEntity)(save.entities, 'save.entities');
  const entities = new Set(save.entities);

  const alive = is('one of save.entities', (id) => entities.has(id as EntityId));
  const aPair = is('an [entity, value] pair', (entry) => isList(entry) && entry.length === 2);
  const contents: Contents = { nextId, entities, components: new Map(), tags: new Map() };

  for (const [name, ids] of Object.entries(save.tags)) {
    const path = pathTo('save.tags', name);
    if (!tags.has(name)) fault(path, 'is not registered. Call registerTag before loading.');
    setOf(alive)(ids, path);
    contents.tags.set(name, ids);
  }

  for (const [name, entries] of Object.entries(save.components)) {
    const path = pathTo('save.components', name);
    const def = components.get(name)?.def;
    if (!def) fault(path, 'is not registered. Call registerComponent or installPiles first.');
    const seen = new Set();
    const values = new Map<EntityId, unknown>();
    listOf((entry, at) => {
      aPair(entry, at);
      const [id, value] = entry as [EntityId, unknown];
      alive(id, `${at}[0]`);
      once(seen, id, `${at}[0]`);
      values.set(id, parse(def, value, `${at}[1]`));
    })(entries, path);
    contents.components.set(name, values);
  }
  return contents;
}

function checkOutline(save: SavedWorld): SavedWorld {
  const anObject = fields({});
  fields({ format: oneOf(1), nextId: aCount, components: anObject, tags: anObject })(save, 'save');
  if (!save.nextId) fault('save.nextId', 'must be 1 or more, but is 0.');
  return save;
}

function parse(def: ComponentDef<unknown>, saved: unknown, path: string): unknown {
  let value;
  try {
    value = def.parse ? def.parse(saved) : saved;
  } catch (cause) {
    throw new SaveError(path, `was refused by parse: ${messageOf(cause)}`, { cause });
  }
  if (value === undefined) fault(path, 'got no value from parse. Return the value to load.');
  return value;
}
