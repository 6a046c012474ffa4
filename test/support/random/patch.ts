// A patch that renames everything in random rules. Their code has its names written in, so it is the
// save that is taken back to the old names, by a search that knows nothing of where a save keeps them.

export const namesOf = (rules) => ({
  feats: Object.keys(rules.feats),
  effects: Object.keys(rules.effects),
  stages: rules.stages?.map(({ name }) => name) ?? [],
  resources: Object.keys(rules.resources ?? {}),
  prompts: ['keep', 'drop', 'vote'],
});

/** Each name used to be that of its neighbour, so one that is missed, or renamed twice, still opens. */
const formerly = (names) => names.map((name, at) => [names[at + 1] ?? `old ${name}`, name]);

/** The rules as version 1, and `age(save)`, which gives the text that version 0 would have saved. */
export function renameEverything(rules) {
  const kinds = Object.entries(namesOf(rules)).map(([kind, names]) => [kind, formerly(names)]);
  const renames = Object.fromEntries(kinds.map(([kind, all]) => [kind, Object.fromEntries(all)]));
  const old = new Map(kinds.flatMap(([, all]) => all.map(([was, name]) => [name, was])));
  function back(value) {
    if (Array.isArray(value)) return value.map(back);
    if (!value || typeof value !== 'object') return old.get(value) ?? value;
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [back(key), key === 'cue' ? each : back(each)]),
    );
  }
  // These hold paths, the game's own data, or a key that is also a resource's name.
  const age = ({ state, shared, anchors, guard, ...rest }) =>
    JSON.stringify({ ...back(rest), state, shared, anchors, guard, version: 0 });
  return { patched: { ...rules, version: 1, renamed: { 1: renames } }, age };
}
