import type { Command } from 'commander';
import { homeFolder, readHomeFile, writeHomeFile } from '../../adapters/home.js';
import { agentModelOf, MODEL_AGENTS, NO_MODEL } from '../../domain/model/agents.js';
import { report, warn } from '../output.js';

const CHOICES = `${MODEL_AGENTS.join(' or ')}, with an optional :model, or ${NO_MODEL}`;

export function addModelCommand(program: Command): void {
  program
    .command('model')
    .argument('[choice]', CHOICES)
    .description('use your own agent as the model, or show whether it is')
    .action(async (choice: string | undefined, _options, command: Command) => {
      const home = homeFolder();
      if (choice !== undefined) await choose(home, choice);
      const { chosenModel } = await import('../../server/model.js');
      report(command, { model: chosenModel(home) ?? NO_MODEL }, ({ model }) =>
        model === NO_MODEL ? 'No agent is used as the model.' : `The model is ${model}.`,
      );
      if (process.env.LESSONLOOP_MODEL)
        warn('A server that is started with LESSONLOOP_MODEL uses that instead.');
    });
}

async function choose(home: string, model: string): Promise<void> {
  if (model !== NO_MODEL) {
    const agent = agentModelOf(model)?.agent;
    if (!agent) throw new Error(`The choice must be ${CHOICES}. For another model, set LESSONLOOP_MODEL.`);
    if (readHomeFile(home, 'server.json').joined)
      throw new Error("You are logged in to a team's server, whose operator chooses its model.");
    const { describeModelUse, isInstalled } = await import('../init/model-offer.js');
    if (!isInstalled(agent)) throw new Error(`The program of ${agent} is not on your PATH.`);
    warn(describeModelUse(agent));
  }
  writeHomeFile(home, 'model.json', { model });
}
