import type { Command } from 'commander';
import { homeFolder } from '../../adapters/home.js';
import { checkoutAt } from '../checkout/identity.js';
import { connectionFor } from '../connect.js';
import { checkUp } from '../init/checkup.js';
import type { Finding } from '../init/finding.js';
import { columns, report } from '../output.js';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('say what is broken, and how to mend it')
    .action(async (_options, command: Command) => {
      const findings = await checkUp(homeFolder(), checkoutAt('.'), () => connectionFor(command, 'agent'));
      report(command, { findings }, () => columns(findings.flatMap(rowsOf)));
      if (findings.some(({ state }) => state === 'broken')) process.exitCode = 1;
    });
}

function rowsOf({ state, part, message, mend }: Finding): string[][] {
  return [[state, part, message], ...(mend ? [['', '', mend]] : [])];
}
