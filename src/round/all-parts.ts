import type { Correction } from '../rules/corrections.js';
import type { Parts } from './core/parts.js';
import type { Sealed } from './core/sealed.js';
import type { Beats } from './features/beats.js';
import type { FogPart } from './features/fog/fog.js';
import type { Resources } from './features/resources.js';
import type { Triggers } from './features/triggers.js';
import type { Waits } from './features/waits/waits.js';

/** The core with its features, for what stands on both: contexts, inputs and copies. */
export interface AllParts extends Parts {
  readonly corrections: readonly Correction[];
  readonly waits: Sealed<Waits>;
  readonly triggers: Sealed<Triggers>;
  readonly beats: Sealed<Beats> | undefined;
  readonly resources: Sealed<Resources> | undefined;
  readonly fog: Sealed<FogPart> | undefined;
}
