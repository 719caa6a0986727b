import { parsed } from '../../domain/text/parsed.js';
import { projectOfPast } from '../checkout/past.js';
import { type Fields, fieldsOf, integerOf, stringOf, textOf } from './json.js';
import { type CompletedCall, completedCall } from './rollout-items.js';
import { readResult, type ToolResult } from './tool-result.js';
import { tailOf } from './transcript-tail.js';

export interface RolloutResults {
  /** By the id of the call. */
  results: Map<string, ToolResult>;
  /** Takes the payload of each line in turn. */
  read(payload: Fields): void;
}

const STILL_RUNNING = /^Process running with session ID (\d+)$/m;

/** Follows how the calls in a Codex rollout ended. A long command ends in the reply to a later call that polls it. */
export function followResults(): RolloutResults {
  const results = new Map<string, ToolResult>();
  const starterOfProcess = new Map<string, string>();
  const starterOfPoll = new Map<string, string>();

  function read(payload: Fields): void {
    const completed = completedCall(payload);
    if (completed) results.set(completed.id, completed.result);
    const call = stringOf(payload.call_id);
    if (!call) return;
    if (payload.name === 'write_stdin') {
      const process = integerOf(fieldsOf(parsed(textOf(payload.arguments))).session_id);
      starterOfPoll.set(call, starterOfProcess.get(String(process)) ?? call);
    } else if (payload.type === 'exec_command_end') {
      const output = textOf(payload.aggregated_output) || textOf(payload.stderr) || textOf(payload.stdout);
      results.set(call, readResult({ output, exit_code: payload.exit_code ?? null }, null));
    } else if (String(payload.type).endsWith('_call_output')) {
      const starter = starterOfPoll.get(call) ?? call;
      const process = STILL_RUNNING.exec(textOf(payload.output))?.[1];
      if (process) starterOfProcess.set(process, starter);
      else if (results.get(starter)?.exitCode === undefined) results.set(starter, resultOf(payload));
    }
  }
  return { results, read };
}

/** A patch that does not apply is refused in words, with no exit code. */
function resultOf({ output }: Fields): ToolResult {
  return readResult(
    output,
    /^(?:apply_patch verification failed|failed to parse)/.test(textOf(output)) ? false : null,
  );
}

/** Enough for a long turn, and read in a few milliseconds. */
const TAIL_BYTES = 2 * 1024 * 1024;

const latestPayloads = (path: string, mentions: (line: string) => boolean): Fields[] =>
  tailOf(path, TAIL_BYTES)
    .split('\n')
    .filter(mentions)
    .map((line) => fieldsOf(fieldsOf(parsed(line)).payload));

function resultsIn(payloads: Fields[]): Map<string, ToolResult> {
  const { results, read } = followResults();
  payloads.forEach(read);
  return results;
}

/** How the latest calls in a rollout ended. */
export const latestResults = (path: string): Map<string, ToolResult> =>
  resultsIn(latestPayloads(path, (line) => /"call_id"|"CommandExecution"/.test(line)));

/** What a rollout says of one of its latest calls. */
export function writtenCall(path: string, id: string): Partial<CompletedCall> {
  const payloads = latestPayloads(path, (line) => line.includes(id));
  return (
    payloads.map(completedCall).find((call) => call?.id === id) ?? { result: resultsIn(payloads).get(id) }
  );
}

export function projectOfRollout({ cwd, git }: Fields): string {
  const { branch, repository_url: remote } = fieldsOf(git);
  return projectOfPast({ cwd: stringOf(cwd), branch: stringOf(branch), remote: stringOf(remote) });
}
