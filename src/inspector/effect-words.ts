import type { Effect, Until } from '../model/game.js';
import type { EffectRules } from '../model/rules.js';
import type { Core } from '../round/port.js';
import { HOOKS } from '../rules/rulebook.js';
import { contentsOf } from './values.js';
import { plain } from './words.js';

/** The names in an effect's `triggers` or `modify`. A game with neither may keep data under those keys. */
export const namesIn = (table: unknown): string[] =>
  (contentsOf(table)?.take(Infinity) ?? []).flatMap(([name, rule]) =>
    typeof rule === 'function' ? name : [],
  );

const hooksOf = (rules: EffectRules) => [...HOOKS, 'expire' as const].filter((name) => rules[name]);

/** What an effect does, as far as the shape of its rules says: a label and a text for each part. */
export function deedsOf(rules: EffectRules): [string, string][] {
  const stats = namesIn(rules.modify).map(plain).join(', ');
  const layer = typeof rules.layer === 'number' ? ` (layer ${rules.layer})` : '';
  const deeds: [string, string][] = [
    ['Modifies', stats && `${stats}${layer}`],
    ['Triggers', namesIn(rules.triggers).map(plain).join(', ')],
    ['Hooks', hooksOf(rules).join(', ')],
  ];
  const some = deeds.filter(([, text]) => text);
  return some.length ? some : [['Does', 'nothing itself, but other rules can look for it']];
}

/** The name and the source of each function of an effect. Only the code can say what a hook does. */
export function codeOf(rules: EffectRules): [string, string][] {
  const inTable = (key: string, table: unknown) =>
    (contentsOf(table)?.take(Infinity) ?? []).map(
      ([name, rule]) => [`${key}.${plain(name)}`, rule] as const,
    );
  return [
    ...inTable('modify', rules.modify),
    ...inTable('triggers', rules.triggers),
    ...hooksOf(rules).map((name) => [name, rules[name]] as const),
  ].flatMap(([name, rule]) => (typeof rule === 'function' ? [[name, sourceOf(rule)]] : []));
}

/** A function's text starts in mid-line, so only its later lines carry the file's indentation. */
function sourceOf(rule: unknown): string {
  const [first, ...rest] = String(rule).split('\n');
  const indent = Math.min(...rest.map((line) => line.search(/\S/)).filter((at) => at >= 0));
  return [first, ...rest.map((line) => line.slice(indent))].join('\n');
}

/** When an effect ends. Only turns that began after the battle's turn number `since` count. */
export function endText(core: Core, effect: Effect, since: number): string {
  const { until, endsWithSource, source, on } = effect;
  const leavers = [...new Set(endsWithSource ? [on, source] : [on])].map(plain).join(' or ');
  if (!until) return `until a rule removes it, or ${leavers} leaves`;
  const end = `until ${momentText(core, until, since)}`;
  return endsWithSource ? `${end}, or until ${plain(source)} leaves` : end;
}

function momentText(core: Core, until: Until, since: number): string {
  const { number, phase, stage } = core.round;
  const count = Math.max(1, until.count ?? 1);
  const isItsStage = until.stage === undefined || until.stage === stage.name;
  if (until.at === 'roundEnd') {
    const isCounted = phase === 'idle' || (phase === 'closing' && stage.name === undefined);
    return `the end of round ${number + count - (isCounted ? 0 : 1)}`;
  }
  if (until.at === 'stageEnd') {
    const isNow = stage.name !== undefined && phase !== 'closing' && isItsStage;
    const what = until.stage === undefined ? 'stage' : `${plain(until.stage)} stage`;
    return `the end of the ${which(count, isNow, what)}`;
  }
  const turn = core.roster.find(until.of!)?.turns.find(({ state }) => state !== 'fresh');
  const isAhead = until.at === 'turnStart' ? turn?.state === 'starting' : turn?.state !== 'ending';
  const endsWithIt = until.count === 0 && turn?.serial === since;
  const isNow = endsWithIt || (!!turn && turn.serial > since && isAhead && isItsStage);
  const what = until.stage === undefined ? 'turn' : `turn in stage ${plain(until.stage)}`;
  const edge = until.at === 'turnStart' ? 'start' : 'end';
  return `the ${edge} of ${plain(until.of)}’s ${which(count, isNow, what)}`;
}

/** Such as `next turn`. `isNow`: the one in progress is the first of the `count`. */
function which(count: number, isNow: boolean, what: string): string {
  const toCome = count - (isNow ? 1 : 0);
  if (toCome < 2) return `${toCome ? 'next' : 'present'} ${what}`;
  const ending =
    Math.floor(toCome / 10) % 10 === 1 ? undefined : ['st', 'nd', 'rd'][(toCome % 10) - 1];
  return `${toCome}${ending ?? 'th'} ${what} to come`;
}
