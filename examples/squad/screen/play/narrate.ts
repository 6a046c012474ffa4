// Puts the events that a side sees into words.
import type { SeenAction, SeenEvent } from 'roundkeeper';
import { SQUAD } from '../../maps.js';
import { AUDIENCE, FIELD, type Cue, type Game } from '../../types.js';
import { cellName, nameOf, resultName, stageName, type Viewer } from '../words.js';

export interface Line {
  text: string;
  tone?: 'heading' | 'good' | 'bad' | 'warning';
  /** Whether it opens a stage or an action, so that a replay can stop before it. */
  isStop?: boolean;
  /** Whether it tells of a shot by a foe that is not seen. */
  isFromHiding?: boolean;
}

function harmTo(id: string, side: Viewer): Line['tone'] {
  if (side === AUDIENCE) return undefined;
  return id in SQUAD === (side === 'squad') ? 'bad' : 'good';
}

export function narrate(event: SeenEvent<Game>, side: Viewer): Line | undefined {
  switch (event.type) {
    case 'stageStart':
      if (event.stage === 'environment') return undefined;
      return {
        text: `Round ${event.round} · ${stageName(event.stage, side)}`,
        tone: 'heading',
        isStop: true,
      };
    case 'actionStart': {
      const deed = event.actor !== FIELD && deedOf(event.action);
      return deed ? { text: `${nameOf(event.actor)} ${deed}.`, isStop: true } : undefined;
    }
    case 'cue':
      return ofCue(event.cue, side);
    case 'chosen':
      // The other side's answer is secret.
      if (event.side !== side) return undefined;
      return {
        text: `${nameOf(event.actor)} ${event.picked[0] === 'halt' ? 'halts' : 'presses on'}.`,
      };
    case 'appeared':
      return { text: `${nameOf(event.actor)} comes into sight.`, tone: 'warning' };
    case 'vanished':
      return { text: `${nameOf(event.actor)} is out of sight.` };
    case 'battleEnd':
      return { text: resultName(event.result, side), tone: 'heading' };
    default:
      return undefined;
  }
}

function deedOf(action: SeenAction<Game>): string | undefined {
  switch (action.feat) {
    case 'deploy':
      return action.target && `deploys at ${cellName(action.target)}`;
    case 'walk':
      return action.target ? `heads for ${cellName(action.target)}` : 'moves';
    case 'shoot':
      return 'fires';
    case 'crossfire':
      return `opens a crossfire${action.partner ? ` with ${nameOf(action.partner)}` : ''}`;
    case 'overwatch':
      return 'goes on overwatch';
    case 'snapShot':
      return 'fires from overwatch';
    case 'counter':
      return 'fires back';
    case 'brace':
      return 'braces';
    case 'rally':
      return `rallies ${action.target ?? 'an ally'}`;
    case 'mine':
      return 'lays a mine';
    default:
      return undefined;
  }
}

function ofCue(cue: Cue, side: Viewer): Line | undefined {
  switch (cue.type) {
    case 'shot': {
      const verb = cue.hit ? 'hits' : 'misses';
      return { text: `${nameOf(cue.unit)} ${verb} ${nameOf(cue.target)} (${cue.chance}%).` };
    }
    case 'sniped': {
      const text = `A hidden foe ${cue.hit ? 'hits' : 'misses'} ${nameOf(cue.unit)}.`;
      return { text, tone: 'warning', isStop: true, isFromHiding: true };
    }
    case 'hurt':
      return { text: `${nameOf(cue.unit)} takes ${cue.amount}.`, tone: harmTo(cue.unit, side) };
    case 'fell':
      return { text: `${nameOf(cue.unit)} falls.`, tone: harmTo(cue.unit, side) };
    case 'refunded':
      return { text: `${nameOf(cue.unit)} gets a point back.` };
    case 'placed':
      if (cue.unit in SQUAD) return undefined;
      return { text: `${nameOf(cue.unit)} arrives at ${cellName(cue.at)}.`, tone: 'warning' };
    case 'marked':
      return { text: `A shell is aimed at ${cellName(cue.at)}.`, tone: 'warning', isStop: true };
    case 'blast':
      return { text: `A shell lands on ${cellName(cue.at)}.`, tone: 'warning', isStop: true };
    case 'detonated':
      return { text: `A mine goes off at ${cellName(cue.at)}.`, tone: 'warning' };
    case 'steam':
      return { text: `Steam bursts from ${cellName(cue.at)}.`, tone: 'warning' };
    default:
      return undefined;
  }
}
