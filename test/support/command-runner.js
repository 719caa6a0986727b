// Runs the built CLI's commands one after another, since loading it takes far longer than most of them do.
// Each gets its own variables, folder and input. Its output ends with the mark that came with it.
import { Readable } from 'node:stream';
import { runProgram } from '../../dist/program/program.js';

process.on('message', async ({ args, env, cwd, input, mark }) => {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
  process.chdir(cwd);
  const stdin = Readable.from([Buffer.from(input)], { objectMode: false });
  Object.defineProperty(process, 'stdin', { value: stdin, configurable: true });

  await runProgram([process.execPath, 'lessonloop', ...args]);

  for (const stream of [process.stdout, process.stderr])
    stream.removeAllListeners('error').write(`${mark}${process.exitCode ?? 0}\n`);
  process.exitCode = 0;
});
process.on('disconnect', () => process.exit());
