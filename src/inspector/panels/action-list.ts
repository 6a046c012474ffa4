import { h, type Child } from '../dom.js';
import type { Listed } from '../inputs.js';
import type { Screen } from '../screen.js';
import { chip, FEW, fold, paged } from '../widgets.js';
import { plain } from '../words.js';

/** A feat with more actions than this takes one line, until it is opened. */
const MOST_UNFOLDED = 4;

/** Draws a list of actions so that one feat's many targets do not bury the other feats. */
export function actionList<T extends Listed>(
  screen: Screen,
  list: string,
  all: readonly T[],
  draw: (some: T[]) => Child,
): Child {
  const byFeat = new Map<string | undefined, T[]>();
  for (const each of all) {
    if (!byFeat.has(each.feat)) byFeat.set(each.feat, []);
    byFeat.get(each.feat)!.push(each);
  }
  const folds = (feat: string | undefined) =>
    feat !== undefined && byFeat.get(feat)!.length > MOST_UNFOLDED;
  const loose = all.filter(({ feat }) => !folds(feat));
  const folded = ([feat, some]: [string | undefined, T[]]) => {
    const path = `${list} feat ${feat}`;
    const line = [plain(feat), chip(some.length)];
    return h(
      'div',
      { key: path },
      fold(screen, path, line, () => paged(screen, path, some, draw)),
    );
  };
  return [
    loose.length > 0 && paged(screen, list, loose, draw, FEW),
    [...byFeat].filter(([feat]) => folds(feat)).map(folded),
  ];
}
