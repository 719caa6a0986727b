import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import {
  type Cited,
  cite,
  fileNameOf,
  filesUnder,
  folderOf,
  lineAt,
  type Manifest,
  matches,
  nearest,
  pathIn,
  type Reader,
  type Tree,
  versioned,
} from '../package.js';

const LINTERS = ['spotless', 'checkstyle', 'pmd', 'spotbugs', 'ktlint', 'detekt'];

export const readPom: Reader = (manifest, tree) => {
  const text = manifest.lines.join('\n');
  const project = rootOf(text);
  const at = (name: string, { start }: XmlElement): Cited => ({
    name,
    path: manifest.path,
    line: lineAt(text, start),
  });
  const field = (element: XmlElement, name: string): string | undefined =>
    below(element, name)[0]
      ?.text.trim()
      .replace(/\$\{([\w.-]+)\}/g, (whole, property: string) => {
        const own = property.startsWith('project.') ? property.slice('project.'.length) : undefined;
        const found = own
          ? [...below(project, own), ...below(project, 'parent', own)]
          : below(project, 'properties', property);
        return found[0]?.text.trim() ?? whole;
      });
  const dependencies = (forTests: boolean): Cited[] =>
    below(project, 'dependencies', 'dependency')
      .filter((dependency) => (field(dependency, 'scope') === 'test') === forTests)
      .map((dependency) => {
        const id = [field(dependency, 'groupId'), field(dependency, 'artifactId')].filter(
          (part) => part && !part.includes('${'),
        );
        return at(
          versioned(id.join(':'), field(dependency, 'version')),
          below(dependency, 'artifactId')[0] ?? dependency,
        );
      });

  const maven = launcher(tree, manifest.folder, 'mvnw') ?? 'mvn';
  const plugins = below(project, 'build', 'plugins', 'plugin', 'artifactId');
  return {
    name: below(project, 'artifactId').map((id) => at(id.text.trim(), id))[0],
    entryPoints: mainClasses(manifest, tree),
    dependencies: dependencies(false),
    developmentDependencies: dependencies(true),
    build: [cite(manifest, `${maven} package`)],
    test: [cite(manifest, `${maven} test`)],
    lint: LINTERS.flatMap((linter) =>
      plugins.filter((id) => id.text.includes(linter)).map((id) => at(`${maven} ${linter}:check`, id)),
    ),
  };
};

function rootOf(text: string): XmlElement {
  try {
    // Maven takes HTML's entities, as in a developer's name, and blank lines before the declaration.
    const source = text.replace(/^\s*<\?xml[^>]*>/, (declaration) => declaration.replace(/./g, ' '));
    const { root } = parseXml(source, { includeOffsets: true, ignoreUndefinedEntities: true });
    if (root?.name === 'project') return root;
  } catch (error) {
    throw error instanceof XmlError ? new Error(`line ${error.line} is not valid XML`) : error;
  }
  throw new Error('it has no <project> element');
}

function below(element: XmlElement, ...[name, ...rest]: string[]): XmlElement[] {
  if (name === undefined) return [element];
  return element.children.flatMap((child) =>
    child instanceof XmlElement && child.name === name ? below(child, ...rest) : [],
  );
}

/** A Gradle script is a program, which is never run: only what it writes out as plain text is read. */
export const readGradle: Reader = (manifest, tree) => {
  const dependencies = (configurations: string): Cited[] =>
    matches(
      manifest,
      new RegExp(
        `^(?:.*\\{)?\\s*(?:${configurations})[\\s(]+(?:(?:platform|project)\\()?(?:["']([\\w.-]*:[\\w.-]+(?::[A-Za-z][\\w.-]*)*)(?::([^"']*))?["']|(libs\\.[\\w.]+))`,
      ),
      ([, id, version, alias = '']) => (id ? versioned(id, version) : alias),
    );
  const gradle = launcher(tree, manifest.folder, 'gradlew') ?? 'gradle';
  const settings = ['settings.gradle', 'settings.gradle.kts']
    .map((file) => pathIn(manifest.folder, file))
    .filter((path) => tree.has(path))
    .map((path) => ({ ...manifest, path, lines: tree.lines(path) }));
  const linter = new RegExp(`^(?!\\s*//).*(?:${LINTERS.join('|')})`);
  return {
    name: settings.flatMap((file) =>
      matches(file, /^\s*rootProject\.name\s*=\s*["'](.+?)["']/, ([, name = '']) => name),
    )[0],
    entryPoints: mainClasses(manifest, tree),
    dependencies: dependencies('implementation|api|compileOnly|runtimeOnly'),
    developmentDependencies: dependencies('testImplementation|testCompileOnly|testRuntimeOnly'),
    build: [cite(manifest, `${gradle} build`)],
    test: [cite(manifest, `${gradle} test`)],
    lint: matches(manifest, linter, () => `${gradle} check`).slice(0, 1),
  };
};

/** The project's wrapper script, as it is called from `folder`. */
function launcher(tree: Tree, folder: string, script: string): string | undefined {
  const path = nearest(tree, folder, [script]);
  if (!path) return undefined;
  const depth = (of: string): number => (of ? of.split('/').length : 0);
  return ('../'.repeat(depth(folder) - depth(folderOf(path))) || './') + script;
}

function mainClasses({ folder }: Manifest, tree: Tree): Cited[] {
  return filesUnder(tree, folder)
    .filter(
      (file) =>
        file.startsWith('src/main/') &&
        /(?:Main|App|Application|Cli|Server)\.(?:java|kt)$/.test(fileNameOf(file)),
    )
    .map((file) => pathIn(folder, file))
    .flatMap((path) =>
      matches({ path, folder, lines: tree.lines(path) }, /\b(?:void|fun) main\s*\(/, () => path),
    );
}
