import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Battle } from 'roundkeeper';
import { Fight } from './fight.js';
import { rules } from './rules.js';

const battle = new Battle(rules, { state: { hp: 10 }, actors: ['knight'] });

createRoot(document.getElementById('app')!).render(
  <StrictMode>
    <Fight battle={battle} />
  </StrictMode>,
);
