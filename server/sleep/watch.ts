import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import { hasRoom, noRoom } from '../../adapters/database/full-disk.js';
import { openFolder } from '../../adapters/folder.js';
import { readHomeFile, type ServerFile, writeHomeFile } from '../../adapters/home.js';
import { Refusal } from '../../domain/errors.js';
import { MINUTE } from '../../domain/time.js';
import type { Alarms, Occasion } from './messages.js';

/** Stands in for a sleeping server. */
export interface Watch {
  /** Resolves once no edit of the vault can go unseen. */
  started: Promise<unknown>;
  wake(): void;
  /** Call it once the server has ended. Resolves when the server should start again, with Temporal's ports free. */
  untilWanted(): Promise<Occasion>;
  /** Gives the API's socket to the new server, and puts through the connections that have waited. */
  handBack(give: (api: Server) => Promise<unknown>): Promise<void>;
  /** Tells those who have waited why the server did not start, and keeps watch anew. */
  tryLater(cause: string): Watch;
}

/** The API's socket passes from process to process and never closes, so no connection is refused. */
export function keepWatch(home: string, api: Server, { at, folders, ports }: Alarms): Watch {
  const waiting = new Map<Socket, AddressInfo>();
  let used = false;
  let look = (): void => {};
  const wake = (): void => {
    used = true;
    look();
  };
  const hold = (socket: Socket): void => {
    socket.on('error', () => {});
    // The database cannot start on a full disk, so the server sleeps on until there is room.
    if (hasRoom(home)) keep(socket);
    else refuse(socket, noRoom().message, { cause: 'disk-full' });
  };
  const keep = (socket: Socket): void => {
    // The socket is read from only once it is put through, and its sender may have finished by then.
    socket.allowHalfOpen = true;
    waiting.set(socket, socket.address() as AddressInfo);
    wake();
  };
  api.on('connection', hold);
  const vaults = folders.map((folder) => openFolder(folder, wake));

  return {
    started: Promise.all(vaults.map((vault) => vault.survey('').then(() => {}))),
    wake,
    async untilWanted() {
      // Whoever has taken one of these ports meanwhile may keep it.
      const temporal = ports.map((port) =>
        createServer(hold)
          .listen(port, '127.0.0.1')
          .on('error', () => {}),
      );
      const untilDue = (): number => (at ?? Number.POSITIVE_INFINITY) - Date.now();
      while (!((used || untilDue() <= 0) && hasRoom(home))) {
        // Timers stand still while a laptop is suspended, so the clock is read again each minute.
        const pause = untilDue() > 0 ? Math.min(untilDue(), MINUTE) : MINUTE;
        await new Promise<void>((resolve) => {
          look = resolve;
          setTimeout(resolve, pause);
        });
      }
      for (const each of [...temporal, ...vaults]) each.close();
      return used ? 'use' : 'timer';
    },
    async handBack(give) {
      await give(api);
      api.close();
      for (const [socket, { address, port }] of waiting) {
        if (socket.destroyed) continue;
        const onward = connect({ host: address, port, allowHalfOpen: true });
        socket.pipe(onward).pipe(socket);
        onward.on('close', () => socket.destroySoon()).on('error', () => {});
        socket.on('close', () => onward.destroySoon());
      }
      waiting.clear();
    },
    tryLater(cause) {
      api.off('connection', hold);
      for (const socket of waiting.keys())
        refuse(socket, `Lessonloop cannot wake. ${cause}`, { cause: 'cannot-wake' });
      // It is no longer merely asleep, so hooks should tell people.
      const { asleep, ...server } = readHomeFile(home, 'server.json') as ServerFile;
      if (asleep && hasRoom(home)) writeHomeFile(home, 'server.json', server);
      return keepWatch(home, api, { at: Date.now() + MINUTE, folders, ports });
    },
  };
}

function refuse(socket: Socket, message: string, details: { cause: string }): void {
  const body = JSON.stringify({ error: new Refusal('UNAVAILABLE', message, details).toBody() });
  const head = [
    'content-type: application/json',
    `content-length: ${Buffer.byteLength(body)}`,
    'connection: close',
  ];
  socket.resume().end(['HTTP/1.1 503 Service Unavailable', ...head, '', body].join('\r\n'));
}
