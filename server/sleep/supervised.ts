import { EventEmitter, once } from 'node:events';
import type { Server } from 'node:net';
import type { Alarms, FromServer, Occasion, ToServer } from './messages.js';

/** The supervisor, as its server sees it. It holds the home folder's lock. */
export interface Supervisor {
  occasion: Occasion;
  stopAsked: Promise<unknown>;
  tell(message: FromServer): void;
  /** After a wake, `take` is given the API's socket once the server has said that it is ready. */
  onSocket(take: (api: Server) => void): void;
  /** Resolves once the supervisor watches in the server's place. */
  handOver(api: Server, alarms: Alarms): Promise<unknown>;
}

export function joinSupervisor(occasion: Occasion): Supervisor {
  if (!process.connected) throw new Error('--supervised is only for the server that `lessonloop up` starts.');
  const told = new EventEmitter<Record<ToServer, [Server]>>();
  process.on('message', (message: ToServer, socket) => told.emit(message, socket as Server));
  process.channel?.unref(); // A start that fails must end the process.
  return {
    occasion,
    stopAsked: once(told, 'stop'),
    tell: (message) => void process.send?.(message, () => {}),
    onSocket: (take) => void told.once('listen', take),
    handOver(api, alarms) {
      process.send?.({ sleep: alarms } satisfies FromServer, api);
      return once(told, 'watching');
    },
  };
}
