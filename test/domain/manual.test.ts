import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lexer, walkTokens } from 'marked';
import { expect, test } from 'vitest';
import { packagePath } from '../../adapters/package-path.js';
import { createProgram } from '../../cli/program.js';

const read = (path) => readFileSync(packagePath(path), 'utf8');
const exists = (path) => existsSync(packagePath(path));
const filesIn = (folder, ending) =>
  readdirSync(packagePath(folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

const PAGES = ['README.md', 'examples/loop/README.md', 'clients/python/README.md', ...filesIn('docs', '.md')];

const PARSED = new Map(PAGES.map((page) => [page, lexer(read(page))]));

function tokensOf(page, ...types) {
  const found = [];
  walkTokens(PARSED.get(page), (token) => void (types.includes(token.type) && found.push(token)));
  return found;
}

/** What `pattern` matches in the pages' code, each with its page. */
const inCode = (pattern) =>
  PAGES.flatMap((page) =>
    tokensOf(page, 'code', 'codespan').flatMap(({ text }) =>
      [...text.matchAll(pattern)].map(([match]) => ({ page, match })),
    ),
  );

/** As GitHub makes them. */
const anchorsOf = (page) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function expectAll(items, holds) {
  expect(items.length).toBeGreaterThan(10);
  expect(items.filter((item) => !holds(item))).toEqual([]);
}

test('every relative link leads to a file, and to a heading in it', () => {
  const links = PAGES.flatMap((page) => tokensOf(page, 'link', 'image').map(({ href }) => ({ page, href })));
  expectAll(
    links.filter(({ href }) => !URL.canParse(href)),
    ({ page, href }) => {
      const [path, anchor] = href.split('#');
      const target = path ? join(dirname(page), path) : page;
      return exists(target) && (!anchor || anchorsOf(target).includes(anchor));
    },
  );
});

test('every source file and folder that is named exists', () => {
  const inRecipes = ['cli/agents/acme.ts', 'domain/learning/fix-by-folder.ts', 'test/released/VERSION/'];
  const paths = inCode(
    /(?<![\w/.-])(?:domain|adapters|services|activities|workflows|worker|api|server|clients|cli|web|test|bench|scripts|prisma|docs|\.ci)\/[\w./-]*/g,
  );
  expectAll(paths, ({ match }) => inRecipes.includes(match) || exists(match) || exists(`${match}.test.ts`));
});

const program = createProgram();

/** Whether the commands and flags of `lessonloop …` exist. */
function isCommandLine(line) {
  const words = line.split(/\s+/).slice(1);
  const chain = [program];
  for (const word of words) {
    const { commands, registeredArguments } = chain.at(-1);
    const next = commands.find((command) => command.name() === word);
    if (next) chain.push(next);
    else if (/^[a-z]/.test(word) && commands.length > 0 && registeredArguments.length === 0) return false;
    else break;
  }
  const flags = ['--help', ...chain.flatMap(({ options }) => options.map(({ long }) => long))];
  return words.every((word) => !word.startsWith('--') || flags.includes(word));
}

test('every command and flag that is shown exists', () => {
  const lines = inCode(/(?<=^|\$ |`|\S=\S+ )lessonloop (?:"[^"]*"|[^\n#`"])+/gm);
  expectAll(lines, ({ match }) => isCommandLine(match.replace(/"[^"]*"/g, 'TEXT').trim()));
});

test('the reference names every command and every setting of the server', () => {
  const commands = read('docs/reference/commands.md');
  expectAll(
    program.commands.map((command) => command.name()),
    (name) => commands.includes(`\`${name}\``),
  );
  const settings = read('docs/reference/settings.md');
  expectAll(read('server/settings.ts').match(/\b[A-Z]+_[A-Z_]+(?=: )/g), (name) => settings.includes(name));
});

test('every setting that is named is read by the code', () => {
  const code = ['server', 'cli', 'adapters/home.ts', 'test/support', 'test/dashboard', 'test/reflection']
    .flatMap((path) => (path.endsWith('.ts') ? path : filesIn(path, '.ts')))
    .concat('.ci/agents.sh')
    .map(read)
    .join();
  expectAll(inCode(/LESSONLOOP_[A-Z_]+/g), ({ match }) => code.includes(match));
});
