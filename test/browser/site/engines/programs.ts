import { existsSync } from 'node:fs';
import path from 'node:path';

/** The full path of the first of `names` that is on PATH. */
export function findProgram(names, debianPackage) {
  const found = names
    .flatMap((name) => process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, name)))
    .find((file) => existsSync(file));
  if (found) return found;
  throw new Error(
    `No ${names[0]} is on PATH. Install it, on Debian with apt-get install ${debianPackage}.`,
  );
}
