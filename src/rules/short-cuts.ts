import type { Rulebook } from './rulebook.js';

// The two short cuts skip steps of the machine, so they run only for rules made of the things listed
// here. A new setting or hook switches them off until someone has checked it and added it.

const RULES = [
  ...[
    'feats',
    'declarable',
    'defaultFeat',
    'effects',
    'pass',
    'hooks',
    'deck',
    'deadline',
    'steps',
  ],
  ...['canCommit', 'autoCommit', 'ai', 'aiChoose', 'effectOrder', 'remembersSides'],
  ...['view', 'codec', 'frozen', 'version', 'renamed', 'migrate'],
];
const HOOKS = ['battleStart', 'roundStart', 'roundEnd', 'battleEnd'];
const DECK = ['handSize', 'refill'];
const PASS = ['order', 'planning', 'declaresAhead'];
const FEAT = ['name', 'run', 'targeted', 'cost', 'options', 'internal', 'schema', 'outlivesActor'];
const ORDERS = ['bySides', 'byInitiative'];

const hasOnly = (settings: object, ...listed: string[]): boolean =>
  Object.entries(settings).every(
    ([key, value]) => value === undefined || value === false || listed.includes(key),
  );

/** Marks the rules and the feats for which each short cut may be taken. */
export function allowShortCuts(rules: Rulebook): Rulebook {
  const { hooks, deck, pass, feats } = rules;
  if (!hasOnly(hooks, ...HOOKS) || !hasOnly(deck ?? {}, ...DECK)) return rules;
  const straight =
    hasOnly(rules, ...RULES, 'canDeclare') &&
    hasOnly(pass, ...PASS, 'budget') &&
    ORDERS.includes(pass.order.name);
  const unheard = hasOnly(rules, ...RULES) && hasOnly(pass, ...PASS) && pass.declaresAhead;
  for (const feat of feats.values()) {
    const hasFixedCost = typeof feat.cost === 'number';
    [feat.runsStraight, feat.goesUnheard] = [
      straight && hasOnly(feat, ...FEAT, 'canDeclare'),
      unheard && hasFixedCost && hasOnly(feat, ...FEAT, 'canRun', 'retarget', 'waits'),
    ];
  }
  rules.runsStraight = straight;
  rules.goesUnheard = unheard;
  return rules;
}
