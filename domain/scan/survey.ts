import { messageOf } from '../errors.js';
import { byFrequency, tally } from '../tally.js';
import type { Language, Topic } from './finding.js';
import { PURPOSES } from './finding.js';
import {
  type Cited,
  fileNameOf,
  filesUnder,
  folderOf,
  type Package,
  pathIn,
  type Reader,
  type Tree,
} from './package.js';
import { readGoMod } from './readers/go.js';
import { readGradle, readPom } from './readers/jvm.js';
import { readTargets } from './readers/make.js';
import { readPackageJson } from './readers/node.js';
import { readPython } from './readers/python.js';
import { readCargoToml } from './readers/rust.js';

interface Ecosystem {
  language?: Language;
  /** A folder's first is read. */
  manifests: Record<string, Reader>;
  source?: RegExp;
}

const ECOSYSTEMS: Ecosystem[] = [
  { manifests: { Makefile: readTargets('make'), justfile: readTargets('just') } },
  {
    language: 'Node',
    manifests: { 'package.json': readPackageJson },
    source: /\.(?:[cm]?[jt]sx?|vue|svelte)$/,
  },
  {
    language: 'Python',
    manifests: { 'pyproject.toml': readPython, 'setup.py': readPython, 'requirements.txt': readPython },
    source: /\.py$/,
  },
  { language: 'Go', manifests: { 'go.mod': readGoMod }, source: /\.go$/ },
  { language: 'Rust', manifests: { 'Cargo.toml': readCargoToml }, source: /\.rs$/ },
  {
    language: 'JVM',
    manifests: {
      'pom.xml': readPom,
      'build.gradle.kts': readGradle,
      'build.gradle': readGradle,
      'settings.gradle.kts': readGradle,
      'settings.gradle': readGradle,
    },
    source: /\.(?:java|kt|scala|groovy)$/,
  },
];

/** Manifests here describe someone else's code, a test's input or a sample. */
const NOT_OURS =
  /(?:^|\/)(?:\.[^/]+|node_modules|vendor|third[_-]party|site-packages|testdata|(?:__)?fixtures(?:__)?|(?:examples?|samples?|templates?|tests?)\/[^/]+)\/|^(?:docs?\/(?:requirements\.txt|Makefile)|tests?\/requirements\.txt)$/;
const MOST_COMMANDS = 4;

export interface Surveyed {
  topic: Topic;
  folder: string;
  language?: Language;
  sightings: Cited[];
}

export interface Survey {
  surveyed: Surveyed[];
  /** Manifests that could not be read. */
  problems: { path: string; reason: string }[];
}

interface Found extends Package {
  folder: string;
  path: string;
  language?: Language;
  modules: Cited[];
}

/** What the manifests of a checkout say, package by package. */
export function survey(tree: Tree): Survey {
  const problems: Survey['problems'] = [];
  const packages = ECOSYSTEMS.flatMap(({ language, manifests, source }) => {
    const candidates = Object.entries(manifests).flatMap(([name, read]) =>
      tree.files
        .filter((path) => fileNameOf(path) === name && !NOT_OURS.test(path))
        .map((path) => ({ path, folder: folderOf(path), read })),
    );
    const chosen = tally(candidates, ({ folder }) => folder).map(([first]) => first);
    return chosen.flatMap(({ path, folder, read }): Found[] => {
      const inner = chosen
        .map((other) => `${other.folder}/`)
        .filter((other) => other.startsWith(pathIn(folder, '')) && other !== `${folder}/`);
      const sources = filesUnder(tree, folder).filter(
        (file) => source?.test(file) && !inner.some((other) => pathIn(folder, file).startsWith(other)),
      );
      try {
        const found = read({ path, folder, lines: tree.lines(path) }, tree);
        return [{ ...found, folder, path, language, modules: modulesOf(folder, sources) }];
      } catch (error) {
        problems.push({ path, reason: messageOf(error) });
        return [{ folder, path, language, modules: [] }];
      }
    });
  }).sort((a, b) => a.folder.localeCompare(b.folder, 'en'));

  const surveyed = [
    listOf(packages),
    ...packages.flatMap(structureOf),
    ...tally(packages, ({ folder }) => folder).flatMap(commandsOf),
  ];
  const kept = surveyed.map((each) => ({ ...each, sightings: distinct(each.sightings) }));
  return { surveyed: kept.filter(({ sightings }) => sightings.length > 0), problems };
}

function listOf(packages: Found[]): Surveyed {
  const inner = packages.filter(({ folder, language }) => folder && language);
  return {
    topic: 'packages',
    folder: '',
    sightings: inner.map(({ folder, path }) => ({ name: folder, path })),
  };
}

function structureOf(found: Found): Surveyed[] {
  const {
    folder,
    language,
    name,
    modules,
    entryPoints = [],
    dependencies = [],
    developmentDependencies = [],
  } = found;
  const about = (topic: Topic, sightings: Cited[]): Surveyed => ({ topic, folder, language, sightings });
  return [
    about('package', name ? [name] : []),
    about('modules', modules),
    about('entry points', entryPoints),
    about('dependencies', dependencies),
    about('development dependencies', developmentDependencies),
  ];
}

/** One fact says how a folder is tested, whatever its languages. */
function commandsOf(packages: [Found, ...Found[]]): Surveyed[] {
  return PURPOSES.map((purpose) => ({
    topic: `${purpose} command`,
    folder: packages[0].folder,
    sightings: packages.flatMap((found) => found[purpose]?.slice(0, MOST_COMMANDS) ?? []),
  }));
}

function distinct(sightings: Cited[]): Cited[] {
  return sightings.filter(
    ({ name }, index) => name && sightings.findIndex((other) => other.name === name) === index,
  );
}

const NOT_A_MODULE =
  /(?:^|\/)(?:\.[^/]*|tests?|__tests__|spec|e2e|testdata|fixtures|node_modules|vendor)\/|^(?:docs?|examples?|benches|dist|build|target)\/|[._](?:test|spec|config|d)\.\w+$|(?:^|\/)(?:test_\w*|__init__|setup|conftest)\.py$/;
/** Folders that only hold modules. */
const CONTAINERS = ['src', 'lib', 'internal', 'pkg', 'cmd'];
/** With this many folders to name, the loose files beside them add little. */
const ENOUGH_FOLDERS = 5;

/** The parts of a package, largest first, from the paths of its source files within `folder`. */
function modulesOf(folder: string, sources: string[]): Cited[] {
  const all = sources.filter((file) => !NOT_A_MODULE.test(file));
  const nested = all.filter((file) => file.includes('/'));
  const files = nested.length > 0 ? nested : all;
  let common = folderOf(files[0] ?? '');
  while (common && !files.every((file) => file.startsWith(`${common}/`))) common = folderOf(common);
  const depth = common ? common.split('/').length : 0;

  const parts = byFrequency(
    files.map((file) => {
      const segments = file.split('/');
      const last = segments.findIndex((segment, index) => index >= depth && !CONTAINERS.includes(segment));
      return segments.slice(0, last + 1).join('/') + (last < segments.length - 1 ? '/' : '');
    }),
  );
  const folders = parts.filter((part) => part.endsWith('/'));
  const named = folders.length >= ENOUGH_FOLDERS ? folders : parts;
  return named.map((part) => ({ name: pathIn(folder, part), path: pathIn(folder, part) }));
}
