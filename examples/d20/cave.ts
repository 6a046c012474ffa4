// Who stands where, on a grid where a diagonal counts as one square.
import type { Name, Query, Square } from './types.js';

const WIDTH = 8;
const HEIGHT = 5;

export const distance = (a: Square, b: Square) =>
  Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

export const isUp = (ctx: Query, id: Name) => ctx.state[id].hp > 0;

const creatures = (ctx: Query): Name[] => ctx.actors().filter((id) => id !== 'Pool');

const within = (ctx: Query, range: number) =>
  creatures(ctx).filter((id) => distance(ctx.state[id].at, ctx.state[ctx.actor].at) <= range);

export const foes = (ctx: Query, range = Infinity) =>
  within(ctx, range).filter((id) => ctx.sideOf(id) !== ctx.sideOf(ctx.actor));

/** The actor is among them. */
export const allies = (ctx: Query, range = Infinity) =>
  within(ctx, range).filter((id) => ctx.sideOf(id) === ctx.sideOf(ctx.actor));

/** The free squares next to the actor. */
export function exits(ctx: Query): Square[] {
  const { x, y } = ctx.state[ctx.actor].at;
  return [0, -1, 1]
    .flatMap((dy) => [0, -1, 1].map((dx) => ({ x: x + dx, y: y + dy })))
    .filter((to) => to.x >= 0 && to.x < WIDTH && to.y >= 0 && to.y < HEIGHT)
    .filter((to) => creatures(ctx).every((id) => distance(ctx.state[id].at, to) > 0));
}

/** The exit that leads most directly towards the nearest foe on its feet, or away, if any does. */
export function way(ctx: Query, heading: 'towards' | 'away'): Square | undefined {
  const spots = foes(ctx).flatMap((id) => (isUp(ctx, id) ? ctx.state[id].at : []));
  const gap = ({ x, y }: Square) => Math.min(...spots.map((at) => Math.hypot(at.x - x, at.y - y)));
  const gain = (to: Square) =>
    (gap(to) - gap(ctx.state[ctx.actor].at)) * (heading === 'away' ? 1 : -1);
  return exits(ctx)
    .filter((to) => gain(to) > 0)
    .sort((a, b) => gain(b) - gain(a))[0];
}
