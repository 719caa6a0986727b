import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Client } from '../../clients/typescript/index.js';
import type { VerificationResult } from '../../domain/contract/scans.js';
import type { Memory } from '../../domain/memory/memory.js';
import { projectScope } from '../../domain/scopes.js';
import type { Checkout } from '../checkout/identity.js';
import { inPages } from '../checkout/pages.js';
import { workingTreeOf } from '../checkout/working-tree.js';
import { type Rechecked, recheck } from './recheck.js';

interface Line<State> {
  memoryId: string;
  title: string;
  state: State;
  result: VerificationResult['result'];
}

export interface VerifyReport {
  project: string;
  /** Only then was anything recorded. */
  onDefaultBranch: boolean;
  citations: Line<Rechecked['state']>[];
  checks: (Line<'passed' | 'failed' | 'timed out' | 'outdated'> & { command: string })[];
}

export interface VerifyOptions {
  checks: boolean;
  timeoutMs: number;
  announce(message: string): void;
}

export async function verifyCheckout(
  client: Client,
  checkout: Checkout,
  options: VerifyOptions,
): Promise<VerifyReport> {
  const { project: id, root } = checkout;
  const { files, commit, onDefaultBranch } = await workingTreeOf(checkout);
  const memories = [...(await allMemories(client, id)), ...(await allMemories(client, id, 'superseded'))];
  const rechecked = recheck(
    root,
    files,
    memories.filter(({ kind }) => kind !== 'rule'),
  );
  const verdicts = rechecked.filter(needsRecording).map(({ memory, state, citations }) => ({
    memoryId: memory.id,
    revision: memory.revision,
    found: state !== 'vanished',
    citations,
  }));
  const recorded = await inPages(onDefaultBranch ? verdicts : [], (citations) =>
    client.recordVerification({ id, commit, citations }),
  );
  const citations = rechecked.flatMap(({ memory: { id: memoryId, title, status }, state }) => {
    const { result = 'unchanged' } = recorded.find((each) => each.memoryId === memoryId) ?? {};
    return status === 'superseded' && result === 'unchanged' ? [] : [{ memoryId, title, state, result }];
  });

  const checks: VerifyReport['checks'] = [];
  for (const { memoryId, title, command, current, approvedBy } of options.checks
    ? (await client.listChecks({ id })).checks
    : []) {
    if (current) options.announce(`Running the check that ${approvedBy} approved: ${command}`);
    const state = current ? await runCheck(root, command, options.timeoutMs) : 'outdated';
    const runs = current && onDefaultBranch ? [{ memoryId, command, passed: state === 'passed' }] : [];
    const [recordedRun] = await inPages(runs, (page) =>
      client.recordVerification({ id, commit, checks: page }),
    );
    checks.push({ memoryId, title, command, state, result: recordedRun?.result ?? 'unchanged' });
  }
  return { project: id, onDefaultBranch, citations, checks };
}

function needsRecording({ memory, state, citations }: Rechecked): boolean {
  if (memory.status === 'superseded') return state === 'valid' || state === 'moved';
  return state === 'vanished' || citations !== undefined;
}

async function allMemories(client: Client, project: string, status?: 'superseded'): Promise<Memory[]> {
  const memories: Memory[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.listMemories({ scope: projectScope(project), status, cursor });
    memories.push(...page.memories);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return memories;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Runs an approved command at the top of the checkout. Its output goes to standard error, and is never stored. */
async function runCheck(
  root: string,
  command: string,
  timeoutMs: number,
): Promise<'passed' | 'failed' | 'timed out'> {
  const { LESSONLOOP_TOKEN: _token, ...env } = process.env;
  // In a process group of its own, so that ending it ends all that it started.
  const grouped = process.platform !== 'win32';
  const child = spawn(command, { shell: true, cwd: root, env, detached: grouped, stdio: ['ignore', 2, 2] });
  const end = (): void => {
    if (child.pid) process.kill(grouped ? -child.pid : child.pid, 'SIGKILL');
  };
  const passOn = (signal: NodeJS.Signals): void => {
    end();
    process.kill(process.pid, signal);
  };
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    end();
  }, timeoutMs);
  for (const signal of STOP_SIGNALS) process.once(signal, passOn);
  try {
    const [code] = await once(child, 'exit');
    if (timedOut) return 'timed out';
    return code === 0 ? 'passed' : 'failed';
  } finally {
    clearTimeout(timer);
    for (const signal of STOP_SIGNALS) process.off(signal, passOn);
  }
}
