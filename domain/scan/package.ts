/** A checkout's files, by their paths from its top. */
export interface Tree {
  files: string[];
  has(path: string): boolean;
  /** Throws if the file cannot be read. */
  lines(path: string): string[];
}

/** A name or a command, with the place that says so. A place with no line is a whole file or folder. */
export interface Cited {
  name: string;
  path: string;
  line?: number;
}

/** What one manifest says. Paths are from the top of the checkout. */
export interface Package {
  name?: Cited;
  entryPoints?: Cited[];
  dependencies?: Cited[];
  developmentDependencies?: Cited[];
  build?: Cited[];
  test?: Cited[];
  lint?: Cited[];
}

export interface Manifest {
  path: string;
  /** Empty at the top of the checkout. */
  folder: string;
  lines: string[];
}

/** Throws an error that names the line if the manifest is malformed. */
export type Reader = (manifest: Manifest, tree: Tree) => Package;

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const pathIn = (folder: string, path: string): string =>
  (folder ? `${folder}/` : '') + path.replace(/^\.\//, '');

/** The files under a folder, with their paths from it. */
export function filesUnder({ files }: Tree, folder: string): string[] {
  const prefix = pathIn(folder, '');
  return files.filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length));
}

/** The first of `names` in the folder, else in the nearest folder above it that has one. */
export function nearest(tree: Tree, folder: string, names: string[]): string | undefined {
  const found = names.map((name) => pathIn(folder, name)).find((path) => tree.has(path));
  return found ?? (folder ? nearest(tree, folderOf(folder), names) : undefined);
}

/** Those of `names` that are in the folder, each as its own evidence. */
export function existing(tree: Tree, folder: string, names: string[]): Cited[] {
  const paths = names.map((name) => pathIn(folder, name)).filter((path) => tree.has(path));
  return paths.map((path) => ({ name: path, path }));
}

/** Cites the first line that holds `word` as a whole name, preferring one after the line that holds `section`. */
export function cite({ path, lines }: Manifest, name: string, word?: string, section?: string): Cited {
  if (word === undefined) return { name, path };
  const whole = new RegExp(`(?<![\\w-])${word.replace(/[^\w]/g, '\\$&')}(?![\\w-])`);
  const holds = (line: string): boolean => whole.test(line) && !/^\s*(?:#|\/\/)/.test(line);
  const from = section ? lines.findIndex((line) => line.includes(section)) : 0;
  const indexes = [lines.findIndex((line, index) => index >= from && holds(line)), lines.findIndex(holds)];
  const index = indexes.find((found) => found >= 0);
  return { name, path, line: index === undefined ? undefined : index + 1 };
}

/** Each line that `pattern` matches, named by `nameOf`. */
export function matches(
  { path, lines }: Manifest,
  pattern: RegExp,
  nameOf: (match: RegExpExecArray) => string,
): Cited[] {
  return lines.flatMap((text, index) => {
    const match = pattern.exec(text);
    return match ? [{ name: nameOf(match), path, line: index + 1 }] : [];
  });
}

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

export const VERSION = /[\^~<>=!v]{0,2}\d[\d.*x,<>=~^!]{0,30}(?:[-+.]?\w{1,20}){0,3}/;
const WHOLE_VERSION = new RegExp(`^${VERSION.source}$`);

/** `express ^5.1.0`. What is no version, such as a URL, a path or a variable, is left out. */
export function versioned(name: string, version: unknown): string {
  const compact = typeof version === 'string' ? version.replace(/(?<=[<>=~,]) +/g, '').trim() : '';
  return WHOLE_VERSION.test(compact) ? `${name} ${compact}` : name;
}
