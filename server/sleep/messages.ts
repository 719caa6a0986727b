// What the supervisor and its server tell each other. A supervisor may wake a server of a later release.

/** Why the server is started. After a timer it goes back to sleep as soon as the work is done. */
export type Occasion = 'start' | 'use' | 'timer';

/** What the server is to be woken for, besides a connection to its API. */
export interface Alarms {
  /** When its next work falls due, in milliseconds since 1970. */
  at: number | null;
  /** The vaults. */
  folders: string[];
  /** Temporal's ports on loopback, which are free once the server has ended. */
  ports: number[];
}

export type FromServer =
  /** For whoever waits for the start. */
  | { notice: string }
  | 'ready'
  /** Why it could not start. */
  | { failure: string }
  /** Comes with the API's listening socket. */
  | { sleep: Alarms }
  /** It was used while it fell asleep, so its alarms may be wrong. */
  | 'used';

export type ToServer =
  /** Comes with the API's listening socket. */
  | 'listen'
  /** The alarms are set, so it may end. */
  | 'watching'
  | 'stop';
