// A few sounds, each a falling or rising tone or a burst of noise. There are no files to load.
import type { SeenEvent } from 'roundkeeper';
import { AUDIENCE, type Game } from '../../types.js';
import { isTurnOf, type Viewer } from '../words.js';

/** For noise, the pitches are those of its filter. */
type Tone = [
  wave: OscillatorType | 'noise',
  from: number,
  to: number,
  seconds: number,
  gain: number,
];

/** The tones of a sound follow one another. */
const SOUNDS = {
  step: [['triangle', 150, 90, 0.05, 0.12]],
  shot: [['noise', 4000, 500, 0.16, 0.3]],
  hurt: [['square', 190, 80, 0.12, 0.07]],
  fell: [['sawtooth', 220, 40, 0.4, 0.09]],
  whistle: [['sine', 1500, 700, 0.35, 0.06]],
  blast: [['noise', 900, 60, 0.6, 0.6]],
  turn: [440, 660].map((pitch): Tone => ['sine', pitch, pitch, 0.12, 0.1]),
  won: [392, 494, 587, 784].map((pitch): Tone => ['triangle', pitch, pitch, 0.18, 0.16]),
  lost: [330, 262, 196].map((pitch): Tone => ['triangle', pitch, pitch, 0.3, 0.16]),
} satisfies Record<string, Tone[]>;

type Sound = keyof typeof SOUNDS;

const CUES: Partial<Record<Game['cue']['type'], Sound>> = {
  placed: 'step',
  stepped: 'step',
  shot: 'shot',
  sniped: 'shot',
  hurt: 'hurt',
  fell: 'fell',
  marked: 'whistle',
  blast: 'blast',
  detonated: 'blast',
};

function soundOf(event: SeenEvent<Game>, side: Viewer): Sound | undefined {
  if (event.type === 'cue') return CUES[event.cue.type];
  if (event.type === 'stageStart') return isTurnOf(event.stage, side) ? 'turn' : undefined;
  if (event.type !== 'battleEnd') return undefined;
  return event.result === side || side === AUDIENCE ? 'won' : 'lost';
}

export class Sounds {
  isMuted = false;
  private audio: AudioContext | undefined;
  /** When each sound ends. It is not played over itself, or a fast turn would be one loud bang. */
  private readonly ends = new Map<Sound, number>();

  play(event: SeenEvent<Game>, side: Viewer): void {
    const sound = soundOf(event, side);
    // A browser plays nothing until the player has touched the page.
    if (!sound || this.isMuted || !navigator.userActivation.hasBeenActive) return;
    const audio = (this.audio ??= new AudioContext());
    if (audio.state === 'suspended') void audio.resume();
    let at = audio.currentTime;
    if (at < (this.ends.get(sound) ?? 0)) return;
    for (const tone of SOUNDS[sound]) at = start(audio, tone, at);
    this.ends.set(sound, at);
  }
}

/** Gives the time at which the tone ends. */
function start(audio: AudioContext, [wave, from, to, seconds, gain]: Tone, at: number): number {
  const end = at + seconds;
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(gain, at).exponentialRampToValueAtTime(0.001, end);
  volume.connect(audio.destination);
  const pitched =
    wave === 'noise' ? new BiquadFilterNode(audio) : new OscillatorNode(audio, { type: wave });
  pitched.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, end);
  pitched.connect(volume);
  const source = pitched instanceof OscillatorNode ? pitched : noise(audio, seconds);
  if (source !== pitched) source.connect(pitched);
  source.start(at);
  source.stop(end);
  return end;
}

function noise(audio: AudioContext, seconds: number): AudioBufferSourceNode {
  const buffer = audio.createBuffer(1, seconds * audio.sampleRate, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  return new AudioBufferSourceNode(audio, { buffer });
}
