import { spawn } from 'node:child_process';
import type { Command } from 'commander';
import { createClient } from '../../clients/typescript/index.js';
import { DASHBOARD_PATH } from '../../domain/contract/dashboard.js';
import { connectionFor } from '../connect.js';
import { report } from '../output.js';

const OPENERS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

export function addOpenCommand(program: Command): void {
  program
    .command('open')
    .description('open the dashboard in your browser, signed in')
    .option('--no-browser', 'only print the link')
    .action(async ({ browser }: { browser: boolean }, command: Command) => {
      // Whoever is signed in can approve rules.
      const connection = connectionFor(command, 'person');
      const { code, expiresAt } = await createClient(connection).createSignIn();
      // A browser sends the fragment to no server, so no proxy logs it.
      const url = `${connection.url.replace(/\/+$/, '')}${DASHBOARD_PATH}/#code=${code}`;
      if (browser) openInBrowser(url);
      const lead = browser ? 'Opening the dashboard. If no browser appears, use this link' : 'Use this link';
      report(command, { url, expiresAt }, () => `${lead}. It works once, within 5 minutes.\n\n  ${url}\n`);
    });
}

/** The link is printed too, so a machine with no browser is no error. */
function openInBrowser(url: string): void {
  const { BROWSER } = process.env;
  const [opener, ...args] = BROWSER ? [BROWSER] : (OPENERS[process.platform] ?? ['xdg-open']);
  spawn(opener, [...args, url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
