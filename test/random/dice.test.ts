import { describe, expect, it } from 'vitest';
import { parseDice, rollDice } from '../../src/random/dice.js';

describe('dice notation', () => {
  // The dice show these faces in turn.
  const faces = [2, 10, 1, 4];

  it.each([
    ['d20', [20], 2],
    ['2d12+3', [12, 12], 15],
    ['d12-5', [12], -3],
    ['d%', [100], 2],
    ['2d%kh', [100, 100], 10],
    ['4d12kh3', [12, 12, 12, 12], 16],
    ['4d12k3', [12, 12, 12, 12], 16],
    ['4d12kl3', [12, 12, 12, 12], 7],
    ['2d20kl', [20, 20], 2],
    ['2d20kh2', [20, 20], 12],
    ['2d20kh0', [20, 20], 0],
    ['1d8+1d10-1d4+2-1', [8, 10, 4], 12],
    ['20-2d20kh1', [20, 20], 10],
    ['-d4', [4], -2],
    ['+d4', [4], 2],
    ['1d20+-3', [20], -1],
    ['1d20--3', [20], 5],
    ['1d20-+3', [20], -1],
    ['0d6+1', [], 1],
    ['5', [], 5],
    ['-0', [], 0],
    [' 4 D 12\tKh 3\u00a0+ 1\n', [12, 12, 12, 12], 17],
  ])('reads %j', (notation, dice, total) => {
    const rolled = [];
    expect(rollDice(parseDice(notation), (sides) => faces[rolled.push(sides) - 1])).toBe(total);
    expect(rolled).toEqual(dice);
  });

  it.each(['', ' ', 'd', '2d', '2d6+', '+', '2d6d6', '1.5d6', '2d6*2', '2d6!', '3kh1', 'd%5', 'x'])(
    'quotes %j and shows what to write',
    (notation) => {
      expect(() => parseDice(notation)).toThrow(`Cannot roll "${notation}": write dice like "d20"`);
    },
  );

  it.each([
    ['2d6 3', 'put + or - between'],
    ['1 2d6', 'put + or - between'],
    ['d0', 'a die needs at least one side'],
    ['2d6kh3', 'keep no more dice than the 2 rolled'],
    ['10001d6', 'roll at most 10000 dice'],
    ['6000d6-6000d6', 'roll at most 10000 dice'],
    ['2d9007199254740991', 'use smaller numbers'],
    ['d6+99999999999999999999', 'use smaller numbers'],
  ])('explains what is wrong with %j', (notation, advice) => {
    expect(() => parseDice(notation)).toThrow(`Cannot roll "${notation}": ${advice}`);
  });

  it('rolls the largest pool allowed', () => {
    expect(rollDice(parseDice('10000d6'), (sides) => sides)).toBe(60_000);
  });

  it('refuses notation that is not text', () => {
    expect(() => parseDice(20)).toThrow('must be text such as "2d6+3", but got 20');
  });
});
