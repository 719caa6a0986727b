import { findNodeAtLocation, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { PURPOSE_WORDS, type Purpose } from '../finding.js';
import {
  type Cited,
  existing,
  fileNameOf,
  folderOf,
  lineAt,
  nearest,
  pathIn,
  type Reader,
  type Tree,
  versioned,
} from '../package.js';

const MANAGERS: Record<string, string> = {
  'pnpm-lock.yaml': 'pnpm',
  'pnpm-workspace.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
};
const USUAL_ENTRIES = ['src/index', 'src/main', 'index'].flatMap((stem) =>
  ['ts', 'tsx', 'js', 'jsx'].map((extension) => `${stem}.${extension}`),
);

export const readPackageJson: Reader = ({ path, folder, lines }, tree) => {
  const text = lines.join('\n');
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0] || root?.type !== 'object')
    throw new Error(`line ${lineAt(text, errors[0]?.offset ?? 0)} is not valid JSON`);

  const at = (name: string, node: Node): Cited => ({ name, path, line: lineAt(text, node.offset) });
  const field = (...keys: string[]): Node | undefined => findNodeAtLocation(root, keys);
  const dependencies = (name: string): Cited[] =>
    properties(field(name)).map(([key, node]) => at(versioned(key, node.value), node));
  const manager = managerAt(tree, folder);
  const scripts = (purpose: Purpose): Cited[] =>
    properties(field('scripts'))
      // `npm init` writes a test script that only fails.
      .filter(([key, node]) => PURPOSE_WORDS[purpose].test(key) && !/no test specified/.test(node.value))
      .sort(([a], [b]) => a.length - b.length)
      .map(([key, node]) =>
        at(key === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${key}`, node),
      );

  const declared = [field('bin'), field('main'), field('exports', '.') ?? field('exports')]
    .flatMap(strings)
    .filter(({ value }) => !/\.d\.[cm]?ts$|\.json$|\*/.test(value))
    // `npm init` names an `index.js` that may never be written. What a build writes is in a folder.
    .filter(({ value }) => tree.has(pathIn(folder, value)) || pathIn('', value).includes('/'))
    .map((node) => at(pathIn(folder, node.value), node));
  const [name] = strings(field('name')).map((node) => at(node.value, node));
  return {
    name,
    entryPoints: [...declared, ...existing(tree, folder, USUAL_ENTRIES).slice(0, 1)],
    dependencies: [...dependencies('dependencies'), ...dependencies('peerDependencies')],
    developmentDependencies: dependencies('devDependencies'),
    build: scripts('build'),
    test: scripts('test'),
    lint: scripts('lint'),
  };
};

function properties(node: Node | undefined): [string, Node][] {
  return (node?.children ?? []).flatMap(({ children: [key, value] = [] }) =>
    key && value?.type === 'string' ? [[key.value, value]] : [],
  );
}

/** Every string among a node's values, however deep. */
function strings(node: Node | undefined): Node[] {
  if (node?.type === 'string') return [node];
  return (node?.children ?? []).slice(node?.type === 'property' ? 1 : 0).flatMap(strings);
}

function managerAt(tree: Tree, folder: string): string {
  const manifest = pathIn(folder, 'package.json');
  const text = tree.has(manifest) ? tree.lines(manifest).join('') : '';
  const declared = /"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)@/.exec(text)?.[1];
  const lockfile = nearest(tree, folder, Object.keys(MANAGERS));
  if (declared) return declared;
  if (lockfile && folderOf(lockfile) === folder) return MANAGERS[fileNameOf(lockfile)] ?? 'npm';
  return folder ? managerAt(tree, folderOf(folder)) : 'npm';
}
