import { confirm } from '@clack/prompts';
import type { Command } from 'commander';
import { homeFolder, readHomeFile } from '../../adapters/home.js';
import { messageOf } from '../../domain/errors.js';
import { plural } from '../../domain/text/clip.js';
import type { Checkout } from '../checkout/identity.js';
import { atTerminal, connect } from '../connect.js';
import { describeImport } from '../import/describe.js';
import { historyOf } from '../import/history.js';
import { importPaths } from '../import/run.js';
import { invocation, print, warn } from '../output.js';
import { runToEnd } from '../run-playbook.js';
import { describeScan, scanCheckout } from '../scan/scan.js';
import { serverProcess, startInBackground } from '../service/background.js';

interface Offer {
  question: string;
  /** The command that does the same later. */
  later: string;
  run(): Promise<string>;
}

/** Offers the first steps after `init`. With no one to ask and no `--yes`, it names their commands. */
export async function makeOffers(
  command: Command,
  checkout: Checkout | undefined,
  yes: boolean,
): Promise<void> {
  const { json, url } = command.optsWithGlobals();
  const say = json ? warn : print;
  const isAway = (): boolean =>
    !url &&
    !process.env.LESSONLOOP_URL &&
    !readHomeFile(homeFolder(), 'server.json').joined &&
    serverProcess(homeFolder()) === undefined;
  const offers = [
    ...(isAway() ? [START] : []),
    ...(checkout ? [scanOffer(command, checkout), ...(await importOffer(command, checkout))] : []),
  ];

  const left: Offer[] = [];
  for (const offer of offers) {
    const possible = offer === START || !isAway();
    const asks = atTerminal() && !json;
    if (!possible || !(yes || (asks && (await confirm({ message: offer.question })) === true))) {
      left.push(offer);
      continue;
    }
    try {
      say(`\n${await offer.run()}`);
    } catch (error) {
      warn(`\n${messageOf(error)}`);
      process.exitCode = 1;
      left.push(offer);
    }
  }
  if (left.length > 0) say(`\nNext:\n${left.map(({ later }) => `  ${invocation()} ${later}`).join('\n')}`);
}

const START: Offer = {
  question: 'Start the server in the background?',
  later: 'up --detach   # starts the server',
  run: async () =>
    `Lessonloop is running at ${(await startInBackground(homeFolder(), process.env, warn)).url}.`,
};

function scanOffer(command: Command, checkout: Checkout): Offer {
  return {
    question: 'Scan this repository for its commands and structure?',
    later: "scan          # learns this repository's commands and structure",
    run: async () => describeScan(await scanCheckout(connect(command, 'agent'), checkout)),
  };
}

async function importOffer(command: Command, checkout: Checkout): Promise<Offer[]> {
  const files = await historyOf(checkout);
  if (files.length === 0) return [];
  const found = plural(files.length, 'transcript');
  const run = async (): Promise<string> => {
    const summary = await importPaths(connect(command, 'agent'), files, { project: checkout.project });
    // A team's agent token may not run a playbook. Its schedule then draws the lessons.
    await runToEnd(connect(command, 'operator'), 'reflection').catch((error: unknown) =>
      warn(messageOf(error)),
    );
    return describeImport(summary);
  };
  return [
    {
      question: `Learn from the ${found} of this repository?`,
      later: `import        # learns from ${found}`,
      run,
    },
  ];
}
