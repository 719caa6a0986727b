// `npm run train-corrections`: writes the classifier's weights from the examples.
import { writeFileSync } from 'node:fs';
import { packagePath } from '../../adapters/package-path.js';
import { vectorFeatures } from '../../domain/corrections/classifier.js';
import { embedderFor, fetchLocalModel } from '../../server/embeddings.js';
import { readSettings } from '../../server/settings.js';
import { examplesOf, fit, fitWords } from './fit.js';

const [project, personal, ordinary] = [examplesOf('project'), examplesOf('personal'), examplesOf('ordinary')];
const lasting = [...project, ...personal];

async function fitMeaning(): Promise<string> {
  const settings = readSettings({ ...process.env, LESSONLOOP_EMBEDDINGS: 'local' });
  await fetchLocalModel(settings, console.error);
  const embedder = embedderFor(settings);
  if (!embedder) throw new Error('Training needs the local embedder.');
  const [positives, negatives] = [lasting.filter(embedder.reads), ordinary.filter(embedder.reads)];
  const vectors = await embedder.embed([...positives, ...negatives]).finally(embedder.close);
  return fit(
    vectors.map((vector, i) => ({ features: vectorFeatures(vector), positive: i < positives.length })),
  );
}

const models = {
  LASTING_BY_WORDS: fitWords(lasting, ordinary),
  LASTING_BY_MEANING: await fitMeaning(),
  PERSONAL_BY_WORDS: fitWords(personal, project),
};
const constants = Object.entries(models).map(
  ([name, weights]) => `export const ${name}: string = \`${weights}\`;\n`,
);
writeFileSync(
  packagePath('domain/corrections/weights.ts'),
  ['// Written by `npm run train-corrections`. Change the examples, not this file.\n', ...constants].join(
    '\n',
  ),
);
