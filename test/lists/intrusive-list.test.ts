import fc from 'fast-check';
import { IntrusiveList } from 'roundkeeper';
import { describe, expect, test } from 'vitest';

function listOf(names) {
  const list = new IntrusiveList();
  const nodes = [...names].map((name) => ({ name }));
  for (const node of nodes) list.push(node);
  return [list, ...nodes];
}
const spell = (nodes) => Array.from(nodes, (node) => node.name).join('');

test('removal clears the links, and frees the record for another list', () => {
  const [list, a, b, c] = listOf('abc');
  const [other] = listOf('x');
  list.remove(b);
  expect(b).toEqual({ name: 'b' });
  other.push(b);
  expect([list.has(b), other.has(b), spell(other)]).toEqual([false, true, 'xb']);
  expect(list.pop()).toBe(c);
  expect(list.shift()).toBe(a);
  expect([list.pop(), list.shift(), list.size]).toEqual([undefined, undefined, 0]);
});

test('a loop that sends each record to the back ends', () => {
  const [list] = listOf('abc');
  let met = '';
  for (const node of list) {
    met += node.name;
    list.moveAfter(node, list.last);
    if (met.length > 9) break;
  }
  expect([met, spell(list)]).toEqual(['abc', 'abc']);
});

test('an outer loop survives an inner one that edits and breaks', () => {
  const [list] = listOf('abcd');
  let met = '';
  for (const node of list) {
    met += node.name;
    for (const last of list.reversed()) {
      list.remove(last);
      break;
    }
    list.remove(node);
  }
  expect([met, list.size]).toEqual(['ab', 0]);
});

describe('a refused edit changes nothing', () => {
  test.each([
    ['push', 'a', 'already in this list'],
    ['unshift', 'x', 'already in another list'],
    ['insertAfter', 'a b', 'already in this list'],
    ['insertBefore', 'x b', 'already in another list'],
    ['insertBefore', 'free x', 'belongs to another list'],
    ['insertAfter', 'free free', 'in no list'],
    ['moveBefore', 'a x', 'belongs to another list'],
    ['moveAfter', 'a free', 'in no list'],
    ['moveAfter', 'x a', 'belongs to another list'],
    ['moveBefore', 'free a', 'in no list'],
    ['remove', 'x', 'belongs to another list'],
    ['remove', 'free', 'in no list'],
  ])('%s(%s): %s', (method, names, message) => {
    const [list, a, b] = listOf('ab');
    const [other, x] = listOf('x');
    const nodes = { a, b, x, free: {} };
    expect(() => list[method](...names.split(' ').map((name) => nodes[name]))).toThrow(message);
    expect([spell(list), list.size, spell(other), nodes.free]).toEqual(['ab', 2, 'x', {}]);
  });
});

const placings = ['push', 'unshift', 'insertBefore', 'insertAfter', 'moveBefore', 'moveAfter'];
const edit = fc.tuple(
  fc.constantFrom(...placings, ...placings, 'remove', 'remove', 'shift', 'pop', 'clear'),
  fc.nat(9),
  fc.nat(9),
);

/** Edits a list, and an array in which a loop's place is the number of records behind it. */
function makeModel(size, backwards) {
  const list = new IntrusiveList();
  const pool = [...'abcdefghij'].map((name) => ({ name }));
  const array = pool.slice(0, size);
  for (const node of array) list.push(node);
  const seen = new Set();
  let behind = 0;
  const place = (index) => (backwards ? array.length - 1 - index : index);
  const take = (node) => {
    const index = array.indexOf(node);
    if (index < 0) return;
    if (place(index) < behind) behind--;
    array.splice(index, 1);
  };
  const put = (node, index) => {
    array.splice(index, 0, node);
    if (place(index) < behind) behind++;
  };
  const next = () => {
    while (behind < array.length) {
      const node = array[place(behind++)];
      if (seen.has(node)) continue;
      seen.add(node);
      return node;
    }
  };
  const apply = ([method, i, j]) => {
    const adds = /push|unshift|insert/.test(method);
    const from = pool.filter((node) => array.includes(node) !== adds);
    const node = from[i % from.length];
    const anchor = array[j % array.length];
    const anchored = /Before|After/.test(method);
    if (!node || (anchored && !anchor)) return;
    list[method](node, anchor);
    if (method === 'push') put(node, array.length);
    else if (method === 'unshift') put(node, 0);
    else if (method === 'remove') take(node);
    else if (method === 'shift') take(array[0]);
    else if (method === 'pop') take(array.at(-1));
    else if (method === 'clear') [...array].forEach(take);
    else if (node !== anchor) {
      take(node);
      put(node, array.indexOf(anchor) + Number(method.endsWith('After')));
    }
  };
  return { list, array, next, apply };
}

test.each(['forwards', 'backwards'])('a loop %s follows an array model under any edits', (way) => {
  const scripts = fc.array(fc.array(edit, { maxLength: 4 }));
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 8 }), scripts, (size, script) => {
      const { list, array, next, apply } = makeModel(size, way === 'backwards');
      let step = 0;
      for (const node of way === 'backwards' ? list.reversed() : list) {
        expect(node.name).toBe(next()?.name);
        script[step++]?.forEach(apply);
        expect(spell(list.toArray())).toBe(spell(array));
        expect(spell(list.reversed())).toBe(spell([...array].reverse()));
        expect(list.size).toBe(array.length);
      }
      expect(next()).toBeUndefined();
    }),
    { seed: 2, numRuns: 500 },
  );
});
