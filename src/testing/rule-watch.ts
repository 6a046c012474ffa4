import { isId } from '../data/checks.js';
import { suggest } from '../model/errors.js';
import type { EffectSpec, Id } from '../model/game.js';
import { show } from '../random/show.js';
import type { Actor, LenientCall, Observer, RuleCall } from '../round/port.js';
import type { Session } from '../session/session.js';
import { ignoredIn } from './ignored-options.js';
import type { Referee } from './referee.js';

/** Shows the referee each rule that a battle runs. */
export class RuleWatch implements Observer {
  /** Who has ever joined, by their place in the order of joining and by id. */
  private readonly serials = new Set<number>();
  private readonly ids = new Set<Id>();

  constructor(
    private readonly session: Session,
    private readonly referee: Referee,
  ) {}

  rule<T>(call: RuleCall, run: () => T): T {
    return this.referee.rule(call, run);
  }

  returned(value: unknown): void {
    this.referee.returned(value);
  }

  gaveOptions(call: LenientCall, options: unknown): void {
    const ignored = ignoredIn(call, options);
    if (ignored) this.referee.blame(ignored.deed, ignored.advice);
  }

  joined({ id, serial }: Actor): void {
    this.ids.add(id);
    this.serials.add(serial);
  }

  addedEffect(spec: EffectSpec): void {
    const { roster } = this.session.core;
    // Of a battle that was loaded, it cannot be known who had joined and left before.
    if (this.serials.size < roster.lastSerial) return;
    const needed = { on: spec.on, 'that ends with': spec.endsWithSource && spec.source };
    for (const [role, actor] of Object.entries(needed)) {
      if (!isId(actor) || this.ids.has(actor)) continue;
      const twin = [...this.ids].find((each) => String(each) === String(actor));
      const hint =
        twin === undefined
          ? suggest(actor, roster.ids(undefined).slice(0, 20) as string[])
          : `Did you mean ${show(twin)}?`;
      this.referee.blame(
        `added effect ${show(spec.kind)} ${role} ${show(actor)}, who never joined,`,
        `It is ignored. ${hint}`,
      );
    }
  }
}
