import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { homeFolder, readHomeFile, writeHomeFile } from '../../adapters/home.js';
import { createClient } from '../../clients/typescript/index.js';
import { messageOf } from '../../domain/errors.js';
import { SECOND } from '../../domain/time.js';
import { invocation, report, warn } from '../output.js';
import { serverProcess } from '../service/background.js';

const PATIENCE = { retries: 1, timeoutMs: 10 * SECOND };

export function addLoginCommands(program: Command): void {
  program
    .command('login')
    .description("join a team's server: the CLI, hooks, MCP and clients then use it")
    .argument('<url>', 'the server. Your token is asked for, or read from stdin')
    .action(async (given: string, _options, command: Command) => {
      const home = homeFolder();
      const url = serverUrl(given);
      if (serverProcess(home) !== undefined)
        throw new Error(`A server of your own runs in ${home}. Stop it with \`${invocation()} down\` first.`);
      const token = await tokenFor(command);
      const client = createClient({ url, token, ...PATIENCE });
      const { identity } = await client.getIdentity();
      // Hooks and MCP read server.json, so it never holds a token that speaks for a person.
      const made = identity.role === 'agent' ? undefined : await client.createAgentToken();
      await leave(home);
      writeHomeFile(home, 'admin.json', { token });
      writeHomeFile(home, 'server.json', {
        url,
        temporalAddress: '',
        temporalUiUrl: null,
        agentToken: made?.token ?? token,
        joined: { madeTokenId: made?.id },
      });
      if (process.env.LESSONLOOP_URL || process.env.LESSONLOOP_TOKEN)
        warn('LESSONLOOP_URL and LESSONLOOP_TOKEN outrank a login, so unset them.');
      report(command, { url, ...identity }, ({ user, role, org }) => {
        return `Logged in to ${url} as ${user} (${role}) in ${org}. \`${invocation()} init\` plugs in a repository's agents.`;
      });
    });
  program
    .command('logout')
    .description("leave a team's server")
    .action(async (_options, command: Command) => {
      const left = await leave(homeFolder());
      report(command, { left: left ?? null }, () =>
        left ? `Logged out of ${left}.` : 'You are not logged in.',
      );
    });
}

/** The address as people copy it, from the dashboard or the API too. */
function serverUrl(given: string): string {
  if (!/^https?:\/\//.test(given) || !URL.canParse(given))
    throw new Error(`${given} is not an http or https URL.`);
  const { origin, pathname, protocol, hostname } = new URL(given);
  if (protocol === 'http:' && !/^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname))
    warn(`${origin} is not encrypted, so others on the network can read your token.`);
  return origin + pathname.replace(/\/(?:dashboard|api\/v1)(?:\/.*)?$|\/+$/, '');
}

async function tokenFor(command: Command): Promise<string> {
  const given: string | undefined = command.optsWithGlobals().token || process.env.LESSONLOOP_TOKEN;
  const token = (given || (process.stdin.isTTY ? await ask() : await text(process.stdin))).trim();
  if (/^[!-~]+$/.test(token)) return token;
  throw new Error('Logging in needs a token. An admin makes one with `lessonloop token create --user NAME`.');
}

async function ask(): Promise<string> {
  const { password } = await import('@clack/prompts');
  const answer = await password({ message: 'Your token', output: process.stderr });
  return typeof answer === 'string' ? answer : '';
}

/** Ends the home folder's login, if it has one, and gives its server. The token that the login made is revoked. */
async function leave(home: string): Promise<string | undefined> {
  const { url, agentToken: token, joined } = readHomeFile(home, 'server.json');
  if (!joined || !url || !token) return undefined;
  const { madeTokenId: id } = joined;
  if (id) {
    await createClient({ url, token, ...PATIENCE })
      .revokeToken({ id })
      .catch((error: unknown) => warn(`The agent token ${id} was not revoked just now: ${messageOf(error)}`));
  }
  for (const file of ['server.json', 'admin.json']) rmSync(join(home, file), { force: true });
  return url;
}
