import type { Battle, BattleView, Rules, SeenView } from 'roundkeeper';
import type { SearchBot } from 'roundkeeper/ai';
import { pickFrom, takeSeat, watchFilm, type Seat } from 'roundkeeper/seat';
import { openTable, reopenTable } from 'roundkeeper/table';
import { same } from './same.js';

interface Plain {
  state: { hp: number };
  actor: 'spy' | 'guard';
  action: { feat: 'trap'; target: number } | { feat: 'wait' };
  cue: { noise: number };
}
interface Foggy extends Plain {
  event: 'appeared' | 'vanished';
  view: { count: number };
}

declare const battle: Battle<Plain>;
declare const bot: SearchBot<Plain>;
const table = openTable(battle, {
  bots: { enemy: bot.decideAsync, ally: bot.decide },
  note: ({ state }, _side, input) => (input.type === 'declare' ? state.hp : 0),
});
const seat = table.seat('squad', {
  present(event, { before, after }) {
    if (event.type === 'cue') same<typeof event.cue, { noise: number }>(true);
    return before.state.hp - after.state.hp;
  },
});
same<typeof seat, Seat<Plain, number>>(true);
same<typeof seat.view, BattleView<Plain> | undefined>(true);
void seat.send({ type: 'declare', actor: 'spy', action: { feat: 'trap', target: 1 } });
// @ts-expect-error a trap needs a target
void seat.send({ type: 'declare', actor: 'spy', action: { feat: 'trap' } });
// @ts-expect-error only the host ticks
void seat.send({ type: 'tick' });
const { entry } = pickFrom(seat.menu, ['actor', 'feat', 'target']).pick('spy');
if (entry) void seat.look(entry.input).then(({ note }) => note?.toFixed());

// Under fog, an action may lack fields.
declare const rules: Rules<Foggy>;
declare const foggyBot: SearchBot<Foggy>;
const stored = { head: '', frames: [] };
const foggy = reopenTable(rules, stored, { bots: { enemy: foggyBot.decideAsync } }).seat('squad', {
  present(event, { after }) {
    if (event.type === 'actionStart' && event.action.feat === 'trap')
      same<typeof event.action.target, number | undefined>(true);
    return event.type === 'appeared' && after.state.count;
  },
});
same<typeof foggy.view, SeenView<Foggy> | undefined>(true);
void foggy.send(foggy.menu[0]!.input);
const _film: Seat<Foggy> = watchFilm<Foggy>(foggy.film());

// The browser's own channels fit as they are.
declare const socket: WebSocket;
declare const worker: Worker;
declare const port: MessagePort;
for (const channel of [socket, worker, port]) table.connect('squad', channel, { actors: ['spy'] });
const _seats: Seat<Plain>[] = [takeSeat(socket), takeSeat(worker), takeSeat<Plain>(port)];
takeSeat(Object.assign(new EventTarget(), { send(_text: string) {} }));
takeSeat({ addEventListener: (_type, listener) => listener({ data: '' }), send() {} });
// @ts-expect-error it cannot send
takeSeat(new EventTarget());
