import { isObject, need, needKeys } from '../data/checks.js';
import { suggest } from '../model/errors.js';
import type { Renames } from '../model/saves.js';
import { show } from '../random/show.js';

export type NameKind = keyof Renames;

/** What one version did to names. `null` removed one. */
export type Renaming = Partial<Record<NameKind, ReadonlyMap<string, string | null>>>;

/** Oldest first. */
export type Renamings = readonly (readonly [version: number, Renaming])[];

const KINDS = ['feats', 'effects', 'stages', 'resources', 'prompts'];

/** What a name from the rules of version `from` is now, or `null` if it was removed. */
export function nameNow(all: Renamings, from: number, kind: NameKind, name: string): string | null {
  let now: string | null | undefined = name;
  for (const [version, { [kind]: names }] of all)
    if (version > from && names?.has(now!)) now = names.get(now!);
  return now as string | null;
}

/** `known` has the names that the rules have. They do not list their prompts. */
export function compileRenames(
  given: unknown,
  latest: number,
  known: Partial<Record<NameKind, readonly string[]>>,
): Renamings {
  need(isObject(given), 'renamed', 'an object like { 2: { feats: { old: "new" } } }', given);
  // Whole numbers come in their order, however they are written.
  const all = Object.entries(given).map(([key, renames]) => {
    const version = Number(key);
    const isVersion = /^[1-9]\d*$/.test(key) && version <= latest;
    need(isVersion, 'A key of renamed', `a version from 1 to the rules' ${latest}`, key);
    return [version, compileRenaming(`renamed[${key}]`, renames)] as const;
  });
  for (const [version, renaming] of all) {
    for (const kind of Object.keys(known) as NameKind[]) {
      for (const [old, name] of renaming[kind] ?? []) {
        const now = name === null ? name : nameNow(all, version, kind, name);
        if (now === null || known[kind]!.includes(now)) continue;
        throw new TypeError(
          `renamed[${version}].${kind} turns ${show(old)} into ${show(now)}, which is not among the rules' ${kind}. ${suggest(now, known[kind]!)}`,
        );
      }
    }
  }
  return all;
}

function compileRenaming(path: string, renames: unknown): Renaming {
  needKeys(path, renames, KINDS);
  const renaming: Renaming = {};
  for (const [kind, names] of Object.entries(renames as Record<NameKind, unknown>)) {
    need(isObject(names), `${path}.${kind}`, 'an object like { old: "new" }', names);
    for (const [old, name] of Object.entries(names)) {
      const isNew = name === null || (typeof name === 'string' && name !== old);
      need(isNew, `${path}.${kind}.${old}`, 'a new name, or null to remove it', name);
    }
    renaming[kind as NameKind] = new Map(Object.entries(names as Record<string, string | null>));
  }
  if (Object.values(renaming).some(({ size }) => size)) return renaming;
  throw new TypeError(`${path} names nothing. Leave it out.`);
}
