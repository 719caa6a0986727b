import {
  type Cited,
  cite,
  existing,
  fileNameOf,
  filesUnder,
  type Manifest,
  matches,
  nearest,
  type Package,
  pathIn,
  type Reader,
  type Tree,
  versioned,
} from '../package.js';
import { dig, entriesOf, parseToml, versionIn } from './toml.js';

const REQUIREMENT =
  /^\s*([A-Za-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*\(?([<>=!~][^;#)\\]*?)?\)?\s*(?:$|[;#@\\]|--)/;
const DEVELOPMENT = /dev|test|lint|typ|doc/i;
const RUNNERS: Record<string, string> = {
  'uv.lock': 'uv',
  'poetry.lock': 'poetry',
  'pdm.lock': 'pdm',
};
/** Each tool's purpose, its command, and the files that show it to be in use. */
const TOOLS = [
  ['pytest', 'test', 'pytest', ['pytest.ini', 'conftest.py', 'tests/conftest.py']],
  ['tox', 'test', 'tox', ['tox.toml']],
  ['nox', 'test', 'nox', ['noxfile.py']],
  ['ruff', 'lint', 'ruff check .', ['ruff.toml', '.ruff.toml']],
  ['flake8', 'lint', 'flake8', ['.flake8']],
  ['black', 'lint', 'black --check .', []],
  ['mypy', 'lint', 'mypy .', ['mypy.ini', '.mypy.ini']],
  ['pyright', 'lint', 'pyright', ['pyrightconfig.json']],
] as const;

/** A Python package spreads over several files, so this reads all those beside the manifest. */
export const readPython: Reader = (manifest, tree) => {
  const { folder } = manifest;
  const files = filesUnder(tree, folder);
  const open = (pattern: RegExp): Manifest[] =>
    files
      .filter((file) => pattern.test(file))
      .map((file) => ({ path: pathIn(folder, file), folder, lines: tree.lines(pathIn(folder, file)) }));
  const parts = [
    ...open(/^pyproject\.toml$/).map(readPyproject),
    ...open(/^setup\.py$/).map(readSetupScript),
    ...open(/^setup\.cfg$/).map(readSetupConfig),
    ...open(/^(?:[\w-]*requirements[\w.-]*|requirements\/[\w.-]+)\.txt$/).map(readRequirements),
  ];
  const dependencies = parts.flatMap((part) => part.dependencies ?? []);
  const developmentDependencies = parts.flatMap((part) => part.developmentDependencies ?? []);
  const configs = open(/^(?:pyproject\.toml|setup\.cfg|tox\.ini)$/);
  const runner = runnerFor(manifest, tree);

  const tools = (purpose: 'test' | 'lint'): Cited[] =>
    TOOLS.filter((tool) => tool[1] === purpose).flatMap(([tool, , command, configFiles]) => {
      const section = new RegExp(`^\\[(?:tool[.:])?${tool}[\\].]`);
      const [evidence] = [
        ...configs.flatMap((config) => matches(config, section, () => tool)),
        ...[...developmentDependencies, ...dependencies].filter(({ name }) => name.split(' ')[0] === tool),
        ...existing(tree, folder, [...configFiles]),
      ];
      return evidence ? [{ ...evidence, name: runner ? `${runner} run ${command}` : command }] : [];
    });
  const django = existing(tree, folder, ['manage.py']);
  const tests = tools('test');
  const djangoTests = django.map(({ path }) => ({
    name: `${runner ? `${runner} run ` : ''}python manage.py test`,
    path,
  }));
  const buildable = parts.flatMap((part) => part.build ?? []).slice(0, 1);
  const mains = files.filter((file) => /^(?:(?:src\/)?[^/]+\/__main__|main|app|app\/main)\.py$/.test(file));
  return {
    name: parts.find((part) => part.name)?.name,
    entryPoints: [
      ...parts.flatMap((part) => part.entryPoints ?? []),
      ...django,
      ...existing(tree, folder, mains),
    ],
    dependencies,
    developmentDependencies,
    build: buildable.map((found) => (runner ? { ...found, name: `${runner} build` } : found)),
    test: tests.length > 0 ? tests : djangoTests,
    lint: tools('lint'),
  };
};

function runnerFor({ folder, lines }: Manifest, tree: Tree): string | undefined {
  const lockfile = nearest(tree, folder, Object.keys(RUNNERS));
  if (lockfile) return RUNNERS[fileNameOf(lockfile)];
  return lines.map((line) => /^\[tool\.(poetry|uv|pdm)[\].]/.exec(line)?.[1]).find(Boolean);
}

function requirements(manifest: Manifest, specifiers: unknown[], section: string): Cited[] {
  return specifiers.flatMap((specifier) => {
    const [, name, version] = (typeof specifier === 'string' && REQUIREMENT.exec(specifier)) || [];
    return name ? [cite(manifest, versioned(name, version), name, section)] : [];
  });
}

function readPyproject(manifest: Manifest): Package {
  const toml = parseToml(manifest);
  const [project, poetry] = [dig(toml, 'project'), dig(toml, 'tool', 'poetry')];
  const listed = (list: unknown, section: string): Cited[] =>
    requirements(manifest, Array.isArray(list) ? list : [], section);
  const tabled = (table: unknown, section: string): Cited[] =>
    entriesOf(table)
      .filter(([name]) => name !== 'python')
      .map(([name, dependency]) => cite(manifest, versioned(name, versionIn(dependency)), name, section));
  const extras = entriesOf(dig(project, 'optional-dependencies')).filter(([name]) => DEVELOPMENT.test(name));
  const scripts = [...entriesOf(dig(project, 'scripts')), ...entriesOf(dig(poetry, 'scripts'))];
  const name = dig(project, 'name') ?? dig(poetry, 'name');
  return {
    name: typeof name === 'string' ? cite(manifest, name, name) : undefined,
    entryPoints: scripts.flatMap(([, target]) =>
      typeof target === 'string' ? [cite(manifest, target, target)] : [],
    ),
    dependencies: [
      ...listed(dig(project, 'dependencies'), 'dependencies'),
      ...tabled(dig(poetry, 'dependencies'), 'poetry.dependencies'),
    ],
    developmentDependencies: [
      ...extras.flatMap(([, list]) => listed(list, 'optional-dependencies')),
      ...entriesOf(dig(toml, 'dependency-groups')).flatMap(([, list]) => listed(list, 'dependency-groups')),
      ...listed(dig(toml, 'tool', 'uv', 'dev-dependencies'), 'dev-dependencies'),
      ...tabled(dig(poetry, 'dev-dependencies'), 'dev-dependencies'),
      ...entriesOf(dig(poetry, 'group')).flatMap(([group, table]) =>
        tabled(dig(table, 'dependencies'), `group.${group}`),
      ),
    ],
    build: dig(toml, 'build-system') ? [cite(manifest, 'python -m build', 'build-system')] : [],
  };
}

/** `setup.py` is a program, which is never run: only what it writes out as plain text is read. */
function readSetupScript(manifest: Manifest): Package {
  const text = manifest.lines.filter((line) => !/^\s*#/.test(line)).join('\n');
  const list = /install_requires\s*=\s*\[((?:"[^"]*"|'[^']*'|[^\]"'])*)\]/.exec(text)?.[1] ?? '';
  const specifiers = [...list.matchAll(/(["'])(.+?)\1/g)].map((match) => match[2]);
  const name = /\bsetup\([\s\S]*?\bname\s*=\s*["']([\w.-]+)["']/.exec(text)?.[1];
  return {
    name: name ? cite(manifest, name, name, 'setup(') : undefined,
    entryPoints: matches(manifest, /["'][\w-]+ ?= ?([\w.]+:[\w.]+)["']/, ([, target = '']) => target),
    dependencies: requirements(manifest, specifiers, 'install_requires'),
    build: [cite(manifest, 'python -m build')],
  };
}

function readSetupConfig(manifest: Manifest): Package {
  const list = /^install_requires\s*=(.*(?:\n[ \t]+.*)*)/m.exec(manifest.lines.join('\n'))?.[1] ?? '';
  return {
    name: matches(manifest, /^name\s*=\s*([\w.-]+)\s*$/, ([, name = '']) => name)[0],
    entryPoints: matches(manifest, /^\s+[\w-]+\s*=\s*([\w.]+:[\w.]+)\s*$/, ([, target = '']) => target),
    dependencies: requirements(manifest, list.split('\n'), 'install_requires'),
  };
}

function readRequirements(manifest: Manifest): Package {
  const found = matches(manifest, REQUIREMENT, ([, name = '', version]) => versioned(name, version));
  return DEVELOPMENT.test(fileNameOf(manifest.path))
    ? { developmentDependencies: found }
    : { dependencies: found };
}
