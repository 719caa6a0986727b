import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { homeFolder } from '../../adapters/home.js';
import { redact } from '../../domain/text/redact.js';
import { readSettings } from '../../server/settings.js';
import { writeStartScript } from '../launcher.js';
import { invocation, report } from '../output.js';
import { startInBackground, stopServer } from '../service/background.js';
import { serviceFor } from '../service/service-file.js';

export function addServiceCommands(program: Command): void {
  const service = program
    .command('service')
    .description('keep the server running across reboots, with systemd or launchd');
  service
    .command('install')
    .description('start the server now and at each login, with the settings of this shell')
    .option('--dry-run', 'show the service file, and change nothing')
    .action(install);
  service
    .command('uninstall')
    .description('stop the service and remove it; memory stays')
    .action((_options, command: Command) => {
      const { file, stop } = serviceFor(process.platform, homeFolder(), process.env);
      const removed = existsSync(file);
      if (removed) stop.forEach(failureOf);
      rmSync(file, { force: true });
      report(command, { file, removed }, () => (removed ? `Removed ${file}.` : 'No service is installed.'));
    });
}

async function install({ dryRun }: { dryRun?: boolean }, command: Command): Promise<void> {
  const { home } = readSettings(process.env);
  const { file, text, start, stop, advice = '' } = serviceFor(process.platform, home, process.env);
  if (dryRun) return report(command, { file, text: redact(text) }, (shown) => `${file}:\n\n${shown.text}`);

  if (existsSync(file)) stop.forEach(failureOf);
  const wasRunning = await stopServer(home);
  writeStartScript(home);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode: 0o600 }); // It may hold a key.
  for (const words of start) {
    const failure = failureOf(words);
    if (!failure) continue;
    rmSync(file);
    if (wasRunning) await startInBackground(home);
    throw new Error(`${failure} No service was installed. \`${invocation()} up --detach\` needs none.`);
  }
  report(command, { file }, () =>
    `Installed ${file}. The server is starting, and will at each login. ${advice}`.trim(),
  );
}

function failureOf([program = '', ...args]: string[]): string | undefined {
  const { status, stderr, error } = spawnSync(program, args, { encoding: 'utf8' });
  return status === 0
    ? undefined
    : `\`${[program, ...args].join(' ')}\` failed: ${error?.message ?? stderr.trim()}.`;
}
