import type { Command } from 'commander';
import type { Client } from '../../clients/typescript/index.js';
import type { Playbook, Run } from '../../domain/playbooks.js';
import { connect } from '../connect.js';
import { columns, listCounts, report } from '../output.js';
import { runToEnd } from '../run-playbook.js';

export function addPlaybookCommands(program: Command): void {
  program
    .command('reflect')
    .description('draw lessons from finished tasks now')
    .option('--no-wait', 'return once the run is queued')
    .action(({ wait }: { wait: boolean }, command: Command) => trigger(command, 'reflection', wait));

  const playbooks = program
    .command('playbooks')
    .description('list, pause, retime and run the scheduled workflows');
  playbooks
    .command('list', { isDefault: true })
    .description('show each schedule and its last run')
    .action(async (_options, command: Command) => {
      report(command, await connect(command, 'operator').listPlaybooks(), ({ playbooks }) =>
        table(playbooks),
      );
    });
  playbooks
    .command('run <name>')
    .alias('trigger')
    .description('run a playbook now')
    .option('--no-wait', 'return once the run is queued')
    .action((name: string, { wait }: { wait: boolean }, command: Command) => trigger(command, name, wait));
  playbooks
    .command('schedule <name>')
    .alias('retime')
    .description('change when a playbook runs')
    .option('--every <duration>', 'such as 15m or 2h')
    .option('--cron <expression>', 'five fields, in UTC')
    .action((name: string, timing: { every?: string; cron?: string }, command: Command) =>
      retime(command, { name, ...timing }),
    );
  playbooks
    .command('pause <name>')
    .description('stop its scheduled runs')
    .action((name: string, _options, command: Command) => retime(command, { name, paused: true }));
  playbooks
    .command('resume <name>')
    .description('start its scheduled runs again')
    .action((name: string, _options, command: Command) => retime(command, { name, paused: false }));
}

async function retime(command: Command, change: Parameters<Client['schedulePlaybook']>[0]): Promise<void> {
  report(command, await connect(command, 'operator').schedulePlaybook(change), ({ playbook }) =>
    table([playbook]),
  );
}

function table(playbooks: Playbook[]): string {
  const rows = playbooks.map(({ name, every, cron, paused, nextRunAt, lastRun }) => [
    name,
    every ? `every ${every}` : (cron ?? 'set in Temporal'),
    paused ? 'paused' : (nextRunAt ?? 'unknown'),
    lastRun ? `${lastRun.status}, ${lastRun.endedAt ?? lastRun.createdAt}` : 'none',
  ]);
  return columns([['Playbook', 'Schedule', 'Next run', 'Last run'], ...rows]);
}

export async function trigger(command: Command, name: string, wait: boolean): Promise<void> {
  const client = connect(command, 'operator');
  const run = wait ? await runToEnd(client, name) : (await client.runPlaybook({ name })).run;
  report(command, { run }, () => describeRun(run));
  if (run.status === 'failed') process.exitCode = 1;
}

function describeRun({ id, playbook, status, counts, error, endedAt }: Run): string {
  if (!endedAt) return `The ${playbook} run ${id} is ${status}.`;
  const spelled = Object.entries(counts).map(([name, count]) => [
    name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`),
    count,
  ]);
  const done = Object.values(counts).some((count) => count > 0)
    ? listCounts(Object.fromEntries(spelled))
    : 'nothing new';
  return `The ${playbook} run ${status}: ${done}.${error ? `\n${error}` : ''}`;
}
