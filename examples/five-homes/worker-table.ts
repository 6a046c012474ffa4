import { openTable } from 'roundkeeper/table';
import { bots, newBattle } from './rules.js';

openTable(newBattle(), { bots }).connect('knight', self);
