import { existsSync } from 'node:fs';
import path from 'node:path';

/** The full path of the first of `names` that is on PATH. */
export function findProgram(names, debianPackage) {
  const found = process.env.PATH.split(path.delimiter)
    .flatMap((folder) => names.map((name) => path.join(folder, name)))
    .find((file) => existsSync(file));
  if (found) return found;
  throw new Error(
    `No ${names[0]} is on PATH. Install it, on Debian with apt-get install ${debianPackage}.`,
  );
}
