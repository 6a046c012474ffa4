import { needOneOf } from '../data/checks.js';
import type { Planning } from '../model/stages.js';
import { ahead } from './ahead.js';
import { free } from './free.js';
import type { PlanningMode } from './mode.js';
import { onTurn } from './on-turn.js';
import { simultaneous } from './simultaneous.js';

const MODES: Record<Planning, PlanningMode> = { free, ahead, simultaneous, onTurn };

export const planningMode = (name: Planning = 'free'): PlanningMode =>
  MODES[needOneOf('planning', name, Object.keys(MODES) as Planning[])];
