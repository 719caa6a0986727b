import { resolve } from 'node:path';
import { Command } from 'commander';
import { useProxies } from '../adapters/use-proxies.js';
import { messageOf } from '../domain/errors.js';
import { addChaos } from './chaos.js';
import { addClashes } from './clashes.js';
import { addCorrections } from './corrections.js';
import { addDashboard } from './dashboard.js';
import { addDedup } from './dedup.js';
import { addDisk } from './disk.js';
import { addFootprint } from './footprint.js';
import { addFuzz } from './fuzz.js';
import { addHookTime } from './hook.js';
import { addLogs } from './logs.js';
import { addModel } from './model.js';
import { addReplay } from './replay.js';
import { addRetrieval } from './retrieval.js';
import { addSpeed } from './speed.js';
import { addVault } from './vault.js';

process.chdir(resolve(process.env.INIT_CWD ?? '.')); // npm moves to the package's root; paths mean the caller's folder.

const program = new Command('npm run bench --').option('--json', 'print the figures as JSON');
for (const add of [
  addChaos,
  addClashes,
  addCorrections,
  addDashboard,
  addDedup,
  addDisk,
  addFootprint,
  addFuzz,
  addHookTime,
  addLogs,
  addModel,
  addReplay,
  addRetrieval,
  addSpeed,
  addVault,
])
  add(program);
await useProxies();
await program.parseAsync().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
