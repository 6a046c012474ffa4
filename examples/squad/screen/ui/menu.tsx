/// <reference types="vite/client" />
import { useState } from 'react';
import type { Strength } from '../../bot.js';
import { MAPS, SQUAD, type MapName } from '../../maps.js';
import { VisitButtons } from '../online/visits.js';
import type { Setup } from '../play/local-game.js';
import type { Unreadable } from '../play/save-slot.js';
import { Confirm, Dialog } from './dialog.js';
import { Figure } from './icons.js';

const BRIEFS: Record<MapName, string> = {
  depot: 'A light guard. Start here.',
  causeway: 'Open ground, under mortars.',
  foundry: 'Armour behind a line of vents.',
};

const ENEMIES: Record<Strength, { name: string; brief: string }> = {
  quick: { name: 'Easy', brief: 'Overlooks some of its moves.' },
  thorough: { name: 'Hard', brief: 'Weighs them all.' },
};

const TILES: Record<string, string> = {
  '#': 'wall',
  o: 'crate',
  '~': 'vent',
  '+': 'zone',
  '.': 'floor',
};

export const newSeed = () =>
  new URLSearchParams(location.search).get('seed') ?? String(Math.random());

interface Props {
  /** The battle that a new one would replace. */
  current?: Setup;
  unreadable?: Unreadable;
  onStart: (setup: Setup) => void;
  onClose?: () => void;
}

export function Menu({ current, unreadable, onStart, onClose }: Props) {
  const [map, setMap] = useState(current?.map ?? 'depot');
  const [strength, setStrength] = useState(current?.strength ?? 'quick');
  const [isAsking, setAsking] = useState(false);

  const start = () => onStart({ map, strength, seed: newSeed() });

  return (
    <>
      <Dialog title="Fourth Watch" className="menu" onClose={onClose}>
        <p className="tagline">Four of you. No telling how many of them.</p>
        <div className="line-up">
          {Object.values(SQUAD).map((kind) => (
            <Figure key={kind} kind={kind} side="squad" />
          ))}
          <span />
          {(['ripper', 'picket', 'bulwark', 'lobber'] as const).map((kind) => (
            <Figure key={kind} kind={kind} side="enemy" />
          ))}
        </div>
        {unreadable && <UnreadableSave {...unreadable} />}
        <fieldset className="maps">
          <legend>Map</legend>
          {(Object.keys(MAPS) as MapName[]).map((name) => (
            <label key={name}>
              <input type="radio" name="map" checked={map === name} onChange={() => setMap(name)} />
              <MiniMap terrain={MAPS[name].terrain} />
              <b>{MAPS[name].title}</b>
              <small>{BRIEFS[name]}</small>
            </label>
          ))}
        </fieldset>
        <fieldset>
          <legend>Enemy</legend>
          {(Object.keys(ENEMIES) as Strength[]).map((name) => (
            <label key={name}>
              <input
                type="radio"
                name="strength"
                checked={strength === name}
                onChange={() => setStrength(name)}
              />
              <b>{ENEMIES[name].name}</b>
              <small>{ENEMIES[name].brief}</small>
            </label>
          ))}
        </fieldset>
        <VisitButtons map={map} />
        <footer>
          <small>
            Runs on <a href={import.meta.env.VITE_MANUAL as string | undefined}>Roundkeeper</a>
          </small>
          {onClose && <button onClick={onClose}>Resume</button>}
          <button className="primary" data-first onClick={current ? () => setAsking(true) : start}>
            New game
          </button>
        </footer>
      </Dialog>
      {isAsking && current && (
        <Confirm
          title="Start a new game?"
          text={`Your battle at ${MAPS[current.map].title} will be lost, with its replay.`}
          yes="Discard and start"
          onYes={start}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

const MiniMap = ({ terrain }: { terrain: string[] }) => (
  <svg
    className="mini-map"
    viewBox={`0 0 ${terrain[0]!.length} ${terrain.length}`}
    aria-hidden="true"
  >
    {terrain.flatMap((row, y) =>
      [...row].map((tile, x) => (
        <rect
          key={`${x},${y}`}
          className={TILES[tile]}
          x={x}
          y={y}
          width={0.9}
          height={0.9}
          rx={0.15}
        />
      )),
    )}
  </svg>
);

const UnreadableSave = ({ cause, text }: Unreadable) => (
  <p className="notice" role="alert">
    Your saved game cannot be opened. {cause} It stays in this browser even if you start anew, and
    you can{' '}
    <a download="squad-save.json" href={`data:application/json,${encodeURIComponent(text)}`}>
      download it
    </a>
    .
  </p>
);
