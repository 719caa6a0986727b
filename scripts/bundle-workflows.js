// Bundling takes seconds, so it happens at build time and not at each start.
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';

const { code } = await bundleWorkflowCode({
  workflowsPath: fileURLToPath(new URL('../dist/workflows/index.js', import.meta.url)),
  logger: new DefaultLogger('ERROR'),
});

// The worker keeps several copies of the source map in memory, and needs none of the sources that it quotes.
const withoutSources = code.replace(/^(\/\/# sourceMappingURL=data:[^,]*,)(.*)/m, (_line, start, base64) => {
  const map = { ...JSON.parse(Buffer.from(base64, 'base64')), sourcesContent: undefined };
  return start + Buffer.from(JSON.stringify(map)).toString('base64');
});
// One character beyond Latin-1 would make V8 keep all of them at two bytes each.
const ascii = withoutSources.replace(/[^\p{ASCII}]/gu, (one) => `\\u{${one.codePointAt(0).toString(16)}}`);
await writeFile(new URL('../dist/workflow-bundle.js', import.meta.url), ascii);
