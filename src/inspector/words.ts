import type { AnyEvent } from '../model/any-game.js';
import type { Action, ActorAction } from '../model/game.js';
import { brief, contentsOf, cut } from './values.js';

/** Like `brief`, but a string goes without quotes. */
export const plain = (value: unknown): string =>
  typeof value === 'string' ? cut(value) : brief(value);

/** The fields of an object as `key: value`, apart from some. */
function fields(value: object, except: readonly string[]): string[] {
  return (contentsOf(value)?.take(12) ?? []).flatMap(([key, item]) =>
    item === undefined || except.includes(key) ? [] : `${key}: ${plain(item)}`,
  );
}

/** Such as `strike → wolf (card: c3)`. */
export function actionText(action: Action): string {
  const rest = fields(action, ['feat', 'target']).join(', ');
  const target = action.target === undefined ? '' : ` → ${plain(action.target)}`;
  return `${plain(action.feat)}${target}${rest && ` (${rest})`}`;
}

export const causeText = ({ actor, action, id }: ActorAction): string =>
  `${plain(actor)}’s ${plain(action.feat)} #${id}`;

const SAID_APART = ['type', 'round', 'actor', 'action', 'cause', 'cue', 'id', 'seenBy', 'options'];

/** All of an event but its type and round, on one line. */
export function eventText(event: AnyEvent): string {
  const parts: string[] = [];
  if ('actor' in event && event.actor !== undefined) parts.push(plain(event.actor));
  if ('action' in event && event.action) parts.push(`${actionText(event.action)} #${event.id}`);
  if ('cue' in event) parts.push(plain(event.cue));
  parts.push(...fields(event, SAID_APART));
  if ('cause' in event && event.cause) parts.push(`from ${causeText(event.cause)}`);
  return parts.join(' · ');
}

export const errorText = (error: unknown): string =>
  error instanceof Error ? error.message : plain(error);

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

const MOST_LISTED = 6;

/** Such as `a, b and c`. Of a long list it names only the first few. */
export function listed(names: readonly string[]): string {
  const shown =
    names.length > MOST_LISTED
      ? [...names.slice(0, MOST_LISTED - 1), `${names.length - MOST_LISTED + 1} more`]
      : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}
