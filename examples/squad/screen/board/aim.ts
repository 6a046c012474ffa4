// The player's options and the one in hand: move range, path, cover, targets and their chances.
import type Phaser from 'phaser';
import { gunReaches } from '../../combat.js';
import { beside, distance, inBlast, isFloor, same } from '../../grid.js';
import type { Cell } from '../../types.js';
import { unitOf } from '../../units.js';
import { pathTo, watchersOf, type Offer } from '../play/offers.js';
import type { Sight } from '../play/seat.js';
import { percent } from '../words.js';
import type { Layout, Point } from './layout.js';
import { AMBER, css, INK, PAPER, RED, TEAL } from './palette.js';
import { area, DEPTH, label, reticle, shield, type Pen } from './shapes.js';

export interface Aim {
  view: Sight;
  unit: string;
  offers: Offer[];
  /** The offer under the pointer, or waiting to be confirmed. */
  aimed?: Offer;
}

export class AimLayer {
  private readonly under: Pen;
  private readonly over: Pen;
  private labels: Phaser.GameObjects.Text[] = [];

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly layout: Layout,
  ) {
    this.under = scene.add.graphics().setDepth(DEPTH.ground);
    this.over = scene.add.graphics().setDepth(DEPTH.aim);
  }

  draw(aim: Aim | undefined): void {
    this.under.clear();
    this.over.clear();
    for (const text of this.labels.splice(0)) text.destroy();
    if (!aim) return;
    const { view, unit, offers, aimed } = aim;
    const isMarked = (cell: Cell) => view.state.marks.some((mark) => inBlast(mark, cell));
    const home = view.state.units[unit]?.at;
    const places = offers.filter(
      ({ action }) => 'target' in action && typeof action.target !== 'string',
    );
    if (places.length > 0) {
      const cells = places.map(({ cell }) => cell).concat(home ?? []);
      area(this.under, this.layout, cells, TEAL, 0.24, isMarked);
    }
    if (home) {
      const { x, y } = this.layout.centre(home);
      if (!isMarked(home))
        this.under.fillStyle(PAPER, 0.45).fillRoundedRect(x - 45, y - 45, 90, 90, 10);
      this.under.lineStyle(4, PAPER).strokeRoundedRect(x - 45, y - 45, 90, 90, 10);
    }
    // Several partners may share a target, which shows the aimed offer or else its best.
    const targets = [aimed ?? [], offers]
      .flat()
      .filter(({ action }) => 'target' in action && typeof action.target === 'string');
    for (const offer of targets) {
      if (offer === targets.find(({ cell }) => same(cell, offer.cell)))
        this.target(offer, offer === aimed);
    }
    if (aimed) this.intent(view, aimed);
  }

  private target({ cell, odds }: Offer, isAimed: boolean): void {
    const at = this.layout.centre(cell);
    reticle(this.over, at, isAimed ? AMBER : odds ? RED : TEAL, isAimed ? 6 : 4);
    if (!odds) return;
    const text = label(this.scene, percent(odds.hit), 23, isAimed ? INK : PAPER);
    text.setBackgroundColor(css(isAimed ? AMBER : INK)).setPadding(6, 0);
    this.labels.push(text.setPosition(at.x, Math.max(14, at.y - 40)));
  }

  private intent(view: Sight, { actor, action, cell }: Offer): void {
    const { state } = view;
    const to = this.layout.centre(cell);
    switch (action.feat) {
      case 'walk':
        this.path(view, [unitOf(state, actor).at, ...pathTo(state, actor, cell)]);
        return this.cover(cell);
      case 'deploy':
      case 'mine':
        return reticle(this.over, to, PAPER, 5, 40);
      case 'mark': {
        const cells = this.layout.cells.filter((each) => inBlast(cell, each));
        area(this.under, this.layout, cells, AMBER, 0.3);
        return reticle(this.over, to, AMBER, 6);
      }
      case 'shoot':
      case 'crossfire':
        for (const id of 'partner' in action ? [actor, action.partner] : [actor]) {
          this.dashes(this.layout.centre(unitOf(state, id).at), to);
        }
        return this.cover(cell, unitOf(state, actor).at);
      case 'overwatch': {
        const { kind, at } = unitOf(state, actor);
        const cells = this.layout.cells.filter(
          (each) => isFloor(state, each) && gunReaches(state, kind, at, each),
        );
        return area(this.under, this.layout, cells, AMBER, 0.14);
      }
    }
  }

  /** The line turns amber where a foe is known to be watching. */
  private path(view: Sight, cells: Cell[]): void {
    const points = cells.map((cell) => this.layout.centre(cell));
    const pen = this.under;
    points.slice(1).forEach(({ x, y }, index) => {
      const colour = watchersOf(view, cells[index + 1]!).length > 0 ? AMBER : PAPER;
      const from = points[index]!;
      pen.lineStyle(7, colour).lineBetween(from.x, from.y, x, y);
      pen.fillStyle(colour).fillCircle(x, y, index === points.length - 2 ? 15 : 7);
    });
  }

  private dashes(from: Point, to: Point): void {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
    this.over.lineStyle(4, AMBER);
    for (let along = 40; along < length - 48; along += 22) {
      const [x, y] = [from.x + dx * along, from.y + dy * along];
      this.over.lineBetween(x, y, x + dx * 12, y + dy * 12);
    }
  }

  /** A shield on each covered side, or on those that face a shooter. A crate's is half full. */
  private cover(cell: Cell, shooter?: Cell): void {
    const at = this.layout.centre(cell);
    for (const next of beside(cell)) {
      if (shooter && distance(next, shooter) > distance(cell, shooter)) continue;
      const tile = this.layout.tile(next);
      if (tile !== 'o' && tile !== '#') continue;
      const { x, y } = this.layout.centre(next);
      shield(this.over, { x: (at.x + x) / 2, y: (at.y + y) / 2 }, PAPER, tile === '#');
    }
  }
}
