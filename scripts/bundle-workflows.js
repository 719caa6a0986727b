// Bundling takes seconds, so it happens at build time and not at each start.
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';

const { code } = await bundleWorkflowCode({
  workflowsPath: fileURLToPath(new URL('../dist/workflows/index.js', import.meta.url)),
  logger: new DefaultLogger('ERROR'),
});
await writeFile(new URL('../dist/workflow-bundle.js', import.meta.url), code);
