import { rescuerOf, sameCell } from '../rescue/grid.js';
import { BUDGET, COSTS } from '../rescue/moves.js';
import { describeAction, nameOf } from '../rescue/narrate.js';
import { planned } from '../rescue/rules.js';
import type { Cell, RescueAction } from '../rescue/types.js';
import { colourOf, portrait } from './art.js';
import { byId, el } from './dom.js';
import { planOf, whyNot, type Aimed } from './reasons.js';
import type { Table } from './table.js';

type Feat = RescueAction['feat'];

const TIPS: Record<Feat, string> = {
  walk: 'Go one or two steps',
  move: 'Push a crate; it smothers fire',
  break: 'Clear a door or crate, or burst a water tank',
  save: 'Get a person beside you out',
  panic: 'Try to beat out fires beside you, and act sooner next round',
  loot: 'Take valuables within reach',
};
export const FEATS = Object.keys(TIPS) as Feat[];

/** Planning: the feat buttons, the lit targets and the queue. */
export class Orders {
  /** With no feat picked, the targets of every feat are lit. */
  #feat: Aimed['feat'] | undefined;
  #legal: RescueAction[] = [];
  readonly #buttons = FEATS.map((feat, index) => {
    const button = el(
      'button',
      '',
      el('kbd', '', `${index + 1}`),
      ` ${feat} `,
      el('span', 'pips', '●'.repeat(COSTS[feat])),
    );
    button.dataset.feat = feat;
    button.title = TIPS[feat];
    button.onclick = () => this.pickFeat(feat);
    return button;
  });

  constructor(private readonly table: Table) {
    byId('feats').replaceChildren(...this.#buttons);
  }

  pickFeat(feat: Feat): void {
    const action = this.#legal.find((legal) => legal.feat === feat);
    if (!action) return;
    if (!('target' in action)) return this.table.declare(action);
    this.#feat = this.#feat === feat ? undefined : action.feat;
    this.draw();
    this.table.board.setCursor(action.target, true);
  }

  pickCell(target: Cell): void {
    const { battle, planner } = this.table;
    if (planner === undefined) return;
    const action = this.#targets().find((legal) => sameCell(legal.target, target));
    if (action) return this.table.declare(action);
    byId('prompt').textContent = whyNot(battle, planner, target, this.#feat);
  }

  draw(): void {
    const { battle, board, planner } = this.table;
    const { state } = battle;
    this.#legal = planner === undefined ? [] : battle.legalActions(planner);
    if (!this.#legal.some(({ feat }) => feat === this.#feat)) this.#feat = undefined;
    FEATS.forEach((feat, index) => {
      const button = this.#buttons[index]!;
      button.disabled = !this.#legal.some((action) => action.feat === feat);
      button.ariaPressed = String(feat === this.#feat);
    });
    byId('commit').disabled = byId('bot').disabled = planner === undefined;
    byId('undo').disabled = !this.table.canUndo;
    byId('redo').disabled = !this.table.canRedo;
    board.light(state, this.#targets());
    board.spotlight(planner ?? battle.active);
    this.#drawPlans();
    this.#drawQueue();
    if (planner === undefined) {
      byId('prompt').textContent = this.#activity();
      return;
    }
    const { budget } = battle.actorInfo(planner);
    const pips = el('span', 'pips', '●'.repeat(budget) + '○'.repeat(BUDGET - budget));
    const doomed = planOf(battle, planner).find(({ doom }) => doom);
    const advice = this.#feat
      ? `${TIPS[this.#feat]}.`
      : doomed
        ? el('span', 'warning', `${describeAction(doomed.action)} will fizzle. ${doomed.doom}`)
        : budget
          ? 'Pick a feat or a lit cell.'
          : 'Ready to commit.';
    byId('prompt').replaceChildren(
      portrait(state, planner),
      el('b', '', nameOf(state, planner)),
      pips,
      advice,
    );
    board.setCursor(rescuerOf(battle.query(planner, planned), planner).at);
  }

  #activity(): string {
    const { battle, clock, finished, replay, running, auto } = this.table;
    if (finished) return `The game is over. The crew ${battle.result === 'won' ? 'won' : 'lost'}.`;
    if (replay && !running) return 'The replay has caught up with your game.';
    const doing = battle.active
      ? `${nameOf(battle.state, battle.active)} acts.`
      : auto && battle.phase === 'planning'
        ? 'The bot is planning.'
        : 'The round plays.';
    return `${replay ? 'Replay. ' : ''}${clock.paused ? 'Paused. ' : ''}${doing}`;
  }

  #drawQueue(): void {
    const { battle, planner } = this.table;
    const queued = planner === undefined ? [] : planOf(battle, planner);
    byId('queue').replaceChildren(
      ...queued.map(({ id, action, doom }) => {
        const button = el('button', doom ? 'doomed' : '', `${describeAction(action)} ✕`);
        button.ariaLabel = `Retract ${describeAction(action)}${doom ? ', which will fizzle' : ''}`;
        button.title = doom ?? '';
        button.onclick = () => this.table.retract(id);
        return el('li', '', button);
      }),
    );
  }

  /** Numbers everyone's queued targets, and shows a ghost where each walk will end. */
  #drawPlans(): void {
    const { battle, board } = this.table;
    for (const old of board.root.querySelectorAll('.mark, .ghost')) old.remove();
    if (battle.phase !== 'planning') return;
    for (const id of battle.actors()) {
      const { at } = rescuerOf(battle.query(id, planned), id);
      if (!sameCell(at, rescuerOf(battle.state, id).at))
        board.add(portrait(battle.state, id), 'ghost', at);
      planOf(battle, id).forEach(({ action, doom }, index) => {
        if (!('target' in action)) return;
        const mark = board.add(
          el('span', doom ? 'doomed' : '', el('b', '', doom ? '!' : `${index + 1}`)),
          'mark',
          action.target,
        );
        mark.style.color = colourOf(battle.state, id);
      });
    }
  }

  #targets(): Aimed[] {
    return this.#legal.filter(
      (action): action is Aimed =>
        'target' in action && action.feat === (this.#feat ?? action.feat),
    );
  }
}
