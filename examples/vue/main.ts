import { Battle } from 'roundkeeper';
import { openTable } from 'roundkeeper/table';
import { createApp } from 'vue';
import { rules, Walk } from './walk.js';

const battle = new Battle(rules, { state: { scout: { x: 0 } }, actors: ['scout'], undo: true });

createApp(Walk, { seat: openTable(battle).seat('scout') }).mount('#app');
