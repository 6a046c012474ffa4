import { Battle } from 'roundkeeper';
import { createApp } from 'vue';
import { rules, Walk } from './walk.js';

const battle = new Battle(rules, { state: { scout: { x: 0 } }, actors: ['scout'], undo: true });

createApp(Walk, { battle }).mount('#app');
