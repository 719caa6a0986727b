import type { Command } from 'commander';
import { homeFolder, readHomeFile, sameServer } from '../adapters/home.js';
import { type Client, createClient } from '../clients/typescript/index.js';
import { invocation } from './output.js';

/**
 * Which of the home folder's tokens a command takes when none is given.
 * - `agent`: the agent token.
 * - `operator`: the admin token, for work that changes no rule, such as running a playbook.
 * - `whoever`: the admin token on a terminal, else the agent token, so that only a person's word counts as one.
 * - `person`: the admin token, on a terminal only, so that an agent with a shell does not approve in passing.
 */
export type Authority = 'agent' | 'operator' | 'whoever' | 'person';

export interface Connection {
  url: string;
  token: string;
}

export const atTerminal = (): boolean => process.stdin.isTTY === true && process.stderr.isTTY === true;

export function connectionFor(command: Command, authority: Authority): Connection {
  const options = command.optsWithGlobals<Partial<Connection>>();
  const home = homeFolder();
  const server = readHomeFile(home, 'server.json');
  const url = options.url || process.env.LESSONLOOP_URL || server.url;
  if (!url)
    throw new Error(
      `No server has started in ${home}. Start one with \`${invocation()} up\`, or set LESSONLOOP_URL.`,
    );
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) throw new Error(`${url} is not an http or https URL.`);

  const given = options.token || process.env.LESSONLOOP_TOKEN;
  if (given) return { url, token: given.trim() };
  if (!server.url || !sameServer(url, server.url))
    throw new Error(`${url} needs a token. Give --token or set LESSONLOOP_TOKEN.`);
  if (authority === 'person' && !atTerminal()) {
    throw new Error(
      "This command needs a person: run it in a terminal, or give a reviewer's token with --token or LESSONLOOP_TOKEN.",
    );
  }
  const admin = authority !== 'agent' && (authority !== 'whoever' || atTerminal());
  const token = admin ? readHomeFile(home, 'admin.json').token : server.agentToken;
  if (!token) throw new Error(`${home} holds no token for this. Restart the server, or give --token.`);
  return { url, token };
}

export function connect(command: Command, authority: Authority): Client {
  return createClient({ ...connectionFor(command, authority), retries: 2 });
}
