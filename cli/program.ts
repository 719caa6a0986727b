import { Command } from 'commander';
import { homeFolder, readHomeFile } from '../adapters/home.js';
import { packageVersion } from '../adapters/package-path.js';
import { throughProxy } from '../adapters/proxy.js';
import { useProxies } from '../adapters/use-proxies.js';
import { LessonloopError } from '../clients/typescript/index.js';
import { messageOf, Refusal } from '../domain/errors.js';
import { watchCheckout } from './checkout/merge-advice.js';
import { addBackupCommands } from './commands/backup.js';
import { addDeliveryCommands } from './commands/delivery.js';
import { addDemoCommand } from './commands/demo.js';
import { addDoctorCommand } from './commands/doctor.js';
import { addEraseCommands } from './commands/erase.js';
import { addHealthCommand } from './commands/health.js';
import { addImpactCommand } from './commands/impact.js';
import { addImportCommand } from './commands/import.js';
import { addInitCommands } from './commands/init.js';
import { addInstallGlobalCommand } from './commands/install-global.js';
import { addLearningsCommands } from './commands/learnings.js';
import { addLoginCommands } from './commands/login.js';
import { addLogCommands } from './commands/logs.js';
import { addLoopCommand } from './commands/loop.js';
import { addMcpCommand } from './commands/mcp.js';
import { addMemoryCommands } from './commands/memory.js';
import { addModelCommand } from './commands/model.js';
import { addOpenCommand } from './commands/open.js';
import { addPauseCommands } from './commands/pause.js';
import { addPlaybookCommands } from './commands/playbooks.js';
import { addProcedureCommands } from './commands/procedures.js';
import { addProductionCommands } from './commands/production.js';
import { addProjectCommands } from './commands/projects.js';
import { addRecallCommands } from './commands/recall.js';
import { addRetryCommand } from './commands/retry.js';
import { addReviewCommands } from './commands/review.js';
import { addRuleCommands } from './commands/rules.js';
import { addScanCommand } from './commands/scan.js';
import { addServiceCommands } from './commands/service.js';
import { addShareCommands } from './commands/share.js';
import { addStatusCommand } from './commands/status.js';
import { addTaskCommands } from './commands/task.js';
import { addTokenCommands } from './commands/token.js';
import { addUpCommand } from './commands/up.js';
import { addVaultCommands } from './commands/vault.js';
import { addVerifyCommands } from './commands/verify.js';
import { groupCommands } from './help.js';
import { print, warn } from './output.js';

const COMMANDS = [
  addUpCommand,
  addServiceCommands,
  addInitCommands,
  addInstallGlobalCommand,
  addModelCommand,
  addPauseCommands,
  addDoctorCommand,
  addDemoCommand,
  addStatusCommand,
  addRetryCommand,
  addOpenCommand,
  addHealthCommand,
  addImpactCommand,
  addImportCommand,
  addRecallCommands,
  addDeliveryCommands,
  addMemoryCommands,
  addTaskCommands,
  addMcpCommand,
  addLoopCommand,
  addScanCommand,
  addVerifyCommands,
  addShareCommands,
  addRuleCommands,
  addReviewCommands,
  addLearningsCommands,
  addProcedureCommands,
  addProjectCommands,
  addVaultCommands,
  addPlaybookCommands,
  addLogCommands,
  addTokenCommands,
  addLoginCommands,
  addBackupCommands,
  addEraseCommands,
  addProductionCommands,
];

export function createProgram(): Command {
  const program = new Command('lessonloop')
    .description('A learning loop for AI agents')
    .version(packageVersion())
    .option('--json', 'print data as JSON')
    .option('--url <url>', 'the server (default: LESSONLOOP_URL, else the one in the home folder)')
    .option('--token <token>', 'the token (default: LESSONLOOP_TOKEN, else one from the home folder)')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help for the usage.');
  for (const add of COMMANDS) add(program);
  groupCommands(program);
  return program;
}

export async function runProgram(argv: string[]): Promise<void> {
  const program = createProgram();
  watchCheckout(program);

  // `lessonloop search x | head` closes the pipe early, which is no error.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));
  try {
    await useProxies();
    await program.parseAsync(argv);
  } catch (error) {
    const { code = 'FAILED', details = {} } =
      error instanceof LessonloopError || error instanceof Refusal ? error : {};
    if (program.opts().json)
      print(JSON.stringify({ error: { code, message: messageOf(error), details } }, null, 2));
    warn(messageOf(error) + (code === 'UNREACHABLE' ? adviceFor(program.opts().url) : ''));
    process.exitCode = 1;
  }
}

/** For a server that does not answer. */
function adviceFor(given?: string): string {
  const server = readHomeFile(homeFolder(), 'server.json');
  const url = given || process.env.LESSONLOOP_URL || server.url;
  const route = url && URL.canParse(url) ? throughProxy(url) : '';
  if (route) return ` It was tried${route}. To reach it directly, add its host to no_proxy.`;
  return server.joined ? '' : ' Start it with `lessonloop up`.';
}
