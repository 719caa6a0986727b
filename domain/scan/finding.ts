import { z } from 'zod';
import { LIMITS } from '../limits.js';
import { Citation } from '../memory/memory.js';
import { maybe, wordsUpTo } from '../parse.js';
import { MOST_PARTNERS } from './co-change.js';
import { VERSION } from './package.js';

export const Language = z.enum(['Node', 'Python', 'Go', 'Rust', 'JVM']);
export type Language = z.infer<typeof Language>;

export const Topic = z.enum([
  'packages',
  'package',
  'modules',
  'entry points',
  'dependencies',
  'development dependencies',
  'build command',
  'test command',
  'lint command',
]);
export type Topic = z.infer<typeof Topic>;

export const LONGEST_NAME = 300;
export const MOST_NAMES = 40;
const Named = wordsUpTo(LONGEST_NAME);
const Citations = z.array(Citation).min(1).max(50);

/** What a scan sends: names and numbers. The server words them, so that no sentence comes in as a proven fact. */
export const Finding = z.discriminatedUnion('topic', [
  z.object({
    topic: Topic,
    folder: z.string().max(LONGEST_NAME).describe("The package's folder. Empty at the top of the checkout"),
    language: maybe(Language),
    names: z.array(Named).min(1).max(MOST_NAMES),
    total: maybe(z.int().positive()).describe('How many there are, if `names` holds only the first'),
    citations: Citations,
  }),
  z.object({
    topic: z.literal('changes with'),
    path: Named,
    commits: z.int().positive(),
    partners: z
      .array(z.object({ path: Named, together: z.int().positive() }))
      .min(1)
      .max(MOST_PARTNERS),
    citations: Citations,
  }),
]);
export type Finding = z.infer<typeof Finding>;

/** Where a finding was read. A scan that could not read one of the two retires none of its facts. */
export const Origin = z.enum(['manifests', 'history']);
export type Origin = z.infer<typeof Origin>;
export const originOf = ({ topic }: Finding): Origin => (topic === 'changes with' ? 'history' : 'manifests');

export function keyOf(finding: Finding): string {
  if (finding.topic === 'changes with') return `changes with (${finding.path})`;
  const { language, topic, folder } = finding;
  return [language, topic, folder && `(${folder})`].filter(Boolean).join(' ');
}

/** The file or folder that the fact is limited to. With none it concerns the whole project. */
export function pathsOf(finding: Finding): string[] {
  if (finding.topic === 'changes with') return [finding.path];
  return finding.folder ? [`${finding.folder}/`] : [];
}

const code = (name: string): string => `\`${name}\``;
/** Leaves room in a memory for the sentence around the list. */
const LONGEST_LIST = LIMITS.memoryCharacters - 2 * LONGEST_NAME;

export function textOf(finding: Finding): string {
  if (finding.topic === 'changes with') {
    const partners = finding.partners.map(
      ({ path, together }) => `${code(path)} (${together} of its ${finding.commits} commits)`,
    );
    return `${code(finding.path)} usually changes together with ${partners.join(', ')}.`;
  }
  const { topic, folder, language, names, total = names.length } = finding;
  const shown = names.filter(
    (_, index) =>
      names
        .slice(0, index + 1)
        .map(code)
        .join(', ').length <= LONGEST_LIST,
  );
  const list = shown.map(code).join(', ') + (total > shown.length ? ` and ${total - shown.length} more` : '');
  const subject = folder ? code(folder) : 'this project';
  const from = folder ? ' from that folder' : '';
  const sentences: Record<Topic, string> = {
    packages: `This repository holds the packages ${list}.`,
    package: `${folder ? subject : 'This project'} is the ${language ? `${language} ` : ''}package ${list}.`,
    modules: `The source code of ${subject} is in ${list}.`,
    'entry points': `The entry points of ${subject}: ${list}.`,
    dependencies: `The dependencies of ${subject}: ${list}.`,
    'development dependencies': `For development and tests, ${subject} uses ${list}.`,
    'build command': `To build ${subject}, run ${list}${from}.`,
    'test command': `To test ${subject}, run ${list}${from}.`,
    'lint command': `To lint ${subject}, run ${list}${from}.`,
  };
  return sentences[topic];
}

/** A context may only list a fact. One that says what to do is short enough to be its own title. */
export function titleOf(finding: Finding): string | undefined {
  return finding.topic === 'changes with' || finding.topic.endsWith('command') ? textOf(finding) : undefined;
}

const NAME = '[\\p{L}\\p{M}\\p{Nd}@_./:+~$()[\\]-]*';
const PLAIN_NAME = new RegExp(`^${NAME}$`, 'u');
const PLAIN_DEPENDENCY = new RegExp(`^${NAME}(?: ${VERSION.source})?$`, 'u');

/** One word of the kind that names a file or a package, in which no sentence or shell command fits. */
export const isPlainName = (name: string): boolean => PLAIN_NAME.test(name);

/** Whether a finding holds only plain names and usual commands. The server cannot see the checkout, so it proves no other. */
export function isPlain(finding: Finding): boolean {
  if (!finding.citations.every(({ ref, hash = '' }) => isPlainName(ref) && isPlainName(hash))) return false;
  if (finding.topic === 'changes with')
    return [finding, ...finding.partners].every(({ path }) => isPlainName(path));
  const { topic, folder, names } = finding;
  if (!isPlainName(folder)) return false;
  if (topic.endsWith('command')) return names.every(isUsualCommand);
  return names.every((name) => (topic.endsWith('dependencies') ? PLAIN_DEPENDENCY : PLAIN_NAME).test(name));
}

/** Whether `after` cites the same texts as `before`, with some in new places or given their first hash. */
export function isRelocation(before: Citation[], after: Citation[]): boolean {
  return (
    before.length === after.length &&
    after.every(({ type, ref, hash }, index) => {
      const was = before[index];
      if (type !== was?.type) return false;
      const samePlace =
        ref === was.ref || (type === 'file' && (isPlainName(ref) || fileOf(ref) === fileOf(was.ref)));
      return samePlace && (hash === was.hash || (was.hash === undefined && isPlainName(hash ?? '')));
    })
  );
}

const fileOf = (ref: string): string => ref.replace(/:\d+(?:-\d+)?$/, '');

export const PURPOSES = ['build', 'test', 'lint'] as const;
export type Purpose = (typeof PURPOSES)[number];

// A script that watches never ends, and one that fixes, updates or publishes does more than it is asked to.
const VARIANT = '(?:[:_-](?!watch|dev|debug|ui|fix|write|update|deploy|publish|release|push)[a-z\\d]{1,15})?';
const WORDS: Record<Purpose, string> = {
  build: `(?:build|compile)${VARIANT}`,
  test: `(?:tests?|e2e)${VARIANT}`,
  lint: `(?:(?:lint|type-?check|check|vet)${VARIANT}|(?:format|fmt)[:_-]check)`,
};

/** The names of scripts and targets that serve each purpose. */
export const PURPOSE_WORDS: Record<Purpose, RegExp> = {
  build: new RegExp(`^${WORDS.build}$`),
  test: new RegExp(`^${WORDS.test}$`),
  lint: new RegExp(`^${WORDS.lint}$`),
};

const USUAL_COMMANDS = [
  new RegExp(`^(?:(?:npm|pnpm|yarn|bun)(?: run)?|make|just) (?:${Object.values(WORDS).join('|')})$`),
  /^(?:(?:uv|poetry|pdm) run )?(?:pytest|tox|nox|flake8|pyright|(?:ruff check|black --check|mypy) \.|python manage\.py test)$/,
  /^(?:uv|poetry|pdm|python -m) build$/,
  /^(?:go (?:build|test|vet) \.\/\.\.\.|golangci-lint run)$/,
  /^cargo (?:build|test|clippy)(?: --workspace)?$/,
  /^(?:mvn|gradle|(?:\.\/|(?:\.\.\/)+)(?:mvnw|gradlew)) (?:package|build|test|(?:[a-z]{3,10}:)?check)$/,
];

/** Whether a scan could have found this command. */
const isUsualCommand = (command: string): boolean => USUAL_COMMANDS.some((usual) => usual.test(command));
