import path from 'node:path';
import { compile } from '../../scripts/compile.js';

export async function setup() {
  await compile(path.join(import.meta.dirname, '../../.cache/tested'));
}
