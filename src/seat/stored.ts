import { aCount, fault, fields, oneOf } from '../data/shape.js';
import { messageOf, SaveError } from '../model/errors.js';
import { show } from '../random/show.js';

/** A private copy of a film, a head or a frame, given as data or as JSON text, in a format that this release reads. */
export function readStored(given: unknown, path: string, latest: number): Record<string, unknown> {
  let data: unknown;
  try {
    const text = typeof given === 'string' ? given : JSON.stringify(given ?? null);
    data = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (cause) {
    // Quoted, since a parser's message repeats the file's own text.
    throw new SaveError(path, `is not complete JSON: ${show(messageOf(cause))}`, { cause });
  }
  fields<{ format: number }>({ format: aCount }, ({ format }) => {
    if (format > latest) fault(`${path}.format`, `is ${format}, which needs a newer Roundkeeper.`);
    oneOf(latest)(format, `${path}.format`);
  })(data, path);
  return data as Record<string, unknown>;
}
