import { cite, filesUnder, folderOf, matches, nearest, pathIn, type Reader, versioned } from '../package.js';

const LINTER_FILES = ['yml', 'yaml', 'toml', 'json'].map((extension) => `.golangci.${extension}`);

export const readGoMod: Reader = (manifest, tree) => {
  const { path, folder, lines } = manifest;
  const [name] = matches(manifest, /^\s*module\s+"?([^\s"]+)/, ([, module = '']) => module);
  if (!name) throw new Error('it has no module line');

  let block = '';
  const dependencies = lines.flatMap((text, index) => {
    block = /^\s*(\w+)\s*\(/.exec(text)?.[1] ?? (text.trim() === ')' ? '' : block);
    const [, verb = block, module, version] = /^\s*(?:(\w+)\s+)?"?([\w.~/-]+)"?\s+(v\S+)/.exec(text) ?? [];
    const direct = verb === 'require' && module && !/\/\/\s*indirect/.test(text);
    return direct ? [{ name: versioned(module, version), path, line: index + 1 }] : [];
  });
  const entryPoints = filesUnder(tree, folder)
    .filter((file) => /^(?:main|cmd\/(?:[^/]+\/)?[^/]+)(?<!_test)\.go$/.test(file))
    .map((file) => pathIn(folder, file))
    .flatMap((file) =>
      matches({ path: file, folder: folderOf(file), lines: tree.lines(file) }, /^func main\(/, () => file),
    );
  const linter = nearest(tree, folder, LINTER_FILES);
  return {
    name,
    entryPoints,
    dependencies,
    build: [cite(manifest, 'go build ./...')],
    test: [cite(manifest, 'go test ./...')],
    lint: [linter ? { name: 'golangci-lint run', path: linter } : cite(manifest, 'go vet ./...')],
  };
};
