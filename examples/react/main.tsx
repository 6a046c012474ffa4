import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Battle } from 'roundkeeper';
import { openTable } from 'roundkeeper/table';
import { Fight } from './fight.js';
import { rules } from './rules.js';

const battle = new Battle(rules, { state: { hp: 10 }, actors: ['knight'] });

createRoot(document.getElementById('app')!).render(
  <StrictMode>
    <Fight table={openTable(battle)} />
  </StrictMode>,
);
