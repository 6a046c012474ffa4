// Usage: npx tsx examples/five-homes/server.ts folder [port]
import { existsSync, promises as fs, readFileSync } from 'node:fs';
import { openTable, reopenTable, type Table } from 'roundkeeper/table';
import { WebSocketServer } from 'ws';
import { newBattle, rules, type Game } from './rules.js';

const [folder = '.cache/matches', port = 8080] = process.argv.slice(2);
await fs.mkdir(folder, { recursive: true });
const tables = new Map<string, Table<Game>>();

function open(file: string) {
  async function save(head: object, frames: object[]) {
    // Each frame starts a line, so that it never joins one that a crash has torn.
    const lines = frames.map((frame) => `\n${JSON.stringify(frame)}`).join('');
    await fs.writeFile(`${file}.frames`, lines, { flag: 'a', flush: true });
    await fs.writeFile(`${file}.next`, JSON.stringify(head), { flush: true });
    await fs.rename(`${file}.next`, `${file}.head`);
  }
  const read = (part: string) => readFileSync(`${file}.${part}`, 'utf8');
  const options = { store: { save } };
  const table = existsSync(`${file}.head`)
    ? reopenTable(rules, { head: read('head'), frames: read('frames').split('\n') }, options)
    : openTable(newBattle(), options);
  table.on('error', console.error);
  return table;
}

const server = new WebSocketServer({ host: '127.0.0.1', port: Number(port), maxPayload: 2 ** 18 });
server.on('listening', () => console.log(JSON.stringify(server.address())));
server.on('connection', (socket, { url = '' }) => {
  socket.on('error', console.error);
  // A real server takes the match and the side from the player's login.
  const [, match, side] = /^\/([a-z\d]{1,32})\/(knight|troll)$/.exec(url) ?? [];
  if (!match || !side) return socket.close(1008, 'Ask for /match/side.');
  try {
    if (!tables.has(match)) tables.set(match, open(`${folder}/${match}`));
    socket.on('close', tables.get(match)!.connect(side, socket));
  } catch (error) {
    // One damaged match must not stop the others.
    console.error(error);
    socket.close(1011, 'The match cannot be opened.');
  }
});
