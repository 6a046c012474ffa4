import path from 'node:path';
import { compile } from './compile.js';

await compile(path.join(import.meta.dirname, '../dist'));
