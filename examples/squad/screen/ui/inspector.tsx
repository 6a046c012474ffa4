// A module of its own, so that the inspector is fetched only when it is opened.
import { useEffect, useRef } from 'react';
import type { Battle } from 'roundkeeper';
import { mountInspector } from 'roundkeeper/inspector';
import type { Game } from '../../types.js';

export default function Inspector({ battle }: { battle: Battle<Game> }) {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => mountInspector(battle, host.current!), [battle]);
  return <div ref={host} />;
}
