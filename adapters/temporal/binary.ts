import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import envPaths from 'env-paths';
import which from 'which';
import { messageOf } from '../../domain/errors.js';
import { MINUTE } from '../../domain/time.js';

const EXECUTABLE = process.platform === 'win32' ? 'temporal.exe' : 'temporal';

/** Older servers lack the summaries and details that our workflows carry. */
const OLDEST_MINOR = 25;

/** Such as `temporal version 1.7.0 (Server 1.31.0, UI 2.49.1)`. Empty if the program does not say. */
export async function versionOf(binary: string): Promise<string> {
  try {
    const { stdout } = await promisify(execFile)(binary, ['--version'], {
      timeout: MINUTE,
      windowsHide: true,
    });
    return stdout.trim();
  } catch {
    return '';
  }
}

function isRecent(version: string): boolean {
  const [, major, minor] = /\(server (\d+)\.(\d+)/i.exec(version) ?? [];
  return Number(major) > 1 || Number(minor) >= OLDEST_MINOR;
}

/** The path of Temporal's CLI, which is fetched into the user's cache if this machine has none that will do. */
export async function findTemporal(
  chosen: string | undefined,
  say: (message: string) => void,
): Promise<string> {
  const found = await which(chosen ?? 'temporal', { nothrow: true });
  if (chosen && !found) throw new Error(`LESSONLOOP_TEMPORAL_BIN names ${chosen}, which is not a program.`);
  if (found && (chosen || isRecent(await versionOf(found)))) return found;
  if (found)
    say(`${found} is not used, since it is not Temporal's CLI with server 1.${OLDEST_MINOR} or later.`);

  const cache = envPaths('lessonloop', { suffix: '' }).cache;
  const cached = join(cache, EXECUTABLE);
  if (existsSync(cached)) return cached;

  say(`Fetching Temporal's CLI into ${cache}. This happens once.`);
  await mkdir(cache, { recursive: true });
  const scratch = await mkdtemp(join(cache, 'download-'));
  const reasons: string[] = [];
  try {
    for (const fetchInto of [fromCondaForge, fromSdk]) {
      try {
        // Renaming is atomic, so an interrupted fetch never leaves half a program in the cache.
        await copyFile(await fetchInto(scratch), join(scratch, 'whole'));
        await rename(join(scratch, 'whole'), cached);
        return cached;
      } catch (error) {
        reasons.push(messageOf(error).trim());
      }
    }
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  throw new Error(
    `Could not fetch Temporal's CLI. Put it on PATH or set LESSONLOOP_TEMPORAL_BIN.\n${reasons.join('\n')}`,
  );
}

async function fromCondaForge(scratch: string): Promise<string> {
  const prefix = join(scratch, 'conda');
  const channel = ['--override-channels', '-c', 'conda-forge'];
  await promisify(execFile)(await which('micromamba'), [
    'create',
    '-y',
    '-q',
    '-p',
    prefix,
    ...channel,
    'temporalio-cli',
  ]);
  return join(prefix, 'bin', EXECUTABLE);
}

/** The SDK downloads the CLI only as part of starting a server, so one is started and stopped. */
async function fromSdk(scratch: string): Promise<string> {
  const downloadDir = join(scratch, 'sdk');
  await mkdir(downloadDir);
  const { TestWorkflowEnvironment } = await import('@temporalio/testing');
  const server = await TestWorkflowEnvironment.createLocal({
    server: { executable: { type: 'cached-download', downloadDir } },
  });
  await server.teardown();
  const [name = EXECUTABLE] = await readdir(downloadDir);
  return join(downloadDir, name);
}
