import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LEVELS, UsageError } from './arguments.js';
import { LevelError, parseLevel } from './level.js';
import { isSave, SaveFileError, type Game } from './save-file.js';
import type { RescueState } from './types.js';

const MAX_MB = { level: 1, save: 20 };

// npm runs scripts in the package's folder, and keeps the user's own in INIT_CWD.
const locate = (name: string) => resolve(process.env.INIT_CWD ?? '.', name);

/** Turns a fault of the file or the disk into a message. */
function explain<T>(prefix: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const known = error instanceof LevelError || error instanceof SaveFileError;
    if (known || (error instanceof Error && 'syscall' in error)) {
      throw new UsageError(`${prefix}: ${error.message}`);
    }
    throw error;
  }
}

function read(path: string, kind: keyof typeof MAX_MB): Uint8Array {
  const stats = fs.statSync(path);
  if (stats.isDirectory()) throw new UsageError(`${path} is a folder. Give a ${kind} file.`);
  if (stats.size > MAX_MB[kind] * 1_000_000) {
    throw new UsageError(`${path} is over ${MAX_MB[kind]} MB, too large for a ${kind}.`);
  }
  return fs.readFileSync(path);
}

export function readLevel(name: string): RescueState {
  const path = LEVELS.some((level) => level === name)
    ? fileURLToPath(new URL(`levels/${name}.json`, import.meta.url))
    : locate(name);
  if (!fs.existsSync(path)) {
    throw new UsageError(
      `There is no file ${path}. Give a level file, or one of ${LEVELS.join(', ')}.`,
    );
  }
  return explain(name, () => {
    const bytes = read(path, 'level');
    if (isSave(bytes)) throw new LevelError('This is a save. Open it with --resume or --replay.');
    return parseLevel(bytes);
  });
}

export function readSave(name: string, open: (file: Uint8Array) => Game): Game {
  const path = locate(name);
  if (!fs.existsSync(path)) throw new UsageError(`There is no file ${path}. Make one with --save.`);
  return explain(name, () => open(read(path, 'save')));
}

/** Follows links to the end, also to a file that has yet to be made. */
function pastLinks(path: string): string {
  // This throws for links that go in a circle.
  if (fs.statSync(path, { throwIfNoEntry: false })) return fs.realpathSync.native(path);
  if (!fs.lstatSync(path, { throwIfNoEntry: false })) return path;
  return pastLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

/** Where a save of this name goes, past any link. Refuses to replace anything but a save. */
export function saveTarget(name: string): { path: string; old?: fs.Stats } {
  return explain(`Cannot save to ${name}`, () => {
    const path = pastLinks(locate(name));
    if (!fs.existsSync(dirname(path)))
      throw new SaveFileError('its folder does not exist. Make it first.');
    fs.accessSync(dirname(path), fs.constants.W_OK);
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (!stats) return { path };
    if (!stats.isFile() || (stats.size > 0 && !isSave(read(path, 'save')))) {
      throw new SaveFileError(
        'it exists and is not a rescue save. Choose another name, or remove it.',
      );
    }
    fs.accessSync(path, fs.constants.W_OK);
    return { path, old: stats };
  });
}

/** Leaves either the old file or the whole new one, whenever it fails. */
export function writeSave(name: string, text: string): void {
  const { path, old } = saveTarget(name);
  // In the same folder, since a rename is only atomic within one file system.
  const temporary = join(dirname(path), `.rescue-${randomUUID()}.tmp`);
  explain(`Cannot save to ${name}, which is left as it was`, () => {
    const file = fs.openSync(temporary, 'wx', old && 0o600);
    try {
      try {
        fs.writeFileSync(file, text);
        if (old) copyAccess(old, file);
        fs.fsyncSync(file);
      } finally {
        fs.closeSync(file);
      }
      fs.renameSync(temporary, path);
    } finally {
      fs.rmSync(temporary, { force: true });
    }
  });
  flushFolder(dirname(path));
}

/** Gives the new file the old one's owner, group and mode. The umask would cut a mode given to `open`. */
function copyAccess({ uid, gid, mode }: fs.Stats, file: number): void {
  for (const owner of [uid, -1]) {
    try {
      fs.fchownSync(file, owner, gid);
      break;
    } catch {
      // Only root may give a file away, and only a member of a group may give it to that group.
    }
  }
  // Some file systems have one mode for all, and refuse to set it.
  if (fs.fstatSync(file).mode !== mode) fs.fchmodSync(file, mode & 0o7777);
}

/** Makes the rename outlast a power cut. */
function flushFolder(path: string): void {
  let folder: number | undefined;
  try {
    folder = fs.openSync(path, 'r');
    fs.fsyncSync(folder);
  } catch {
    // Windows and some file systems cannot flush a folder. The save is whole either way.
  } finally {
    if (folder !== undefined) fs.closeSync(folder);
  }
}
