import { type Cited, cite, existing, filesUnder, type Reader, versioned } from '../package.js';
import { dig, entriesOf, parseToml, versionIn } from './toml.js';

export const readCargoToml: Reader = (manifest, tree) => {
  const toml = parseToml(manifest);
  const name = dig(toml, 'package', 'name');
  const owners = [toml, dig(toml, 'workspace'), ...entriesOf(dig(toml, 'target')).map(([, table]) => table)];
  const dependencies = (table: string): Cited[] =>
    owners
      .flatMap((owner) => entriesOf(dig(owner, table)))
      .map(([crate, dependency]) => cite(manifest, versioned(crate, versionIn(dependency)), crate, table));
  const declared = [dig(toml, 'lib'), ...entriesOf(dig(toml, 'bin')).map(([, target]) => target)]
    .map((target) => dig(target, 'path'))
    .filter((path) => typeof path === 'string');
  const usual = filesUnder(tree, manifest.folder).filter((file) =>
    /^src\/(?:main|lib|bin\/[^/]+(?:\/main)?)\.rs$/.test(file),
  );
  const cargo = (verb: string): Cited[] => [
    dig(toml, 'workspace')
      ? cite(manifest, `cargo ${verb} --workspace`, 'workspace')
      : cite(manifest, `cargo ${verb}`),
  ];
  return {
    name: typeof name === 'string' ? cite(manifest, name, name, '[package]') : undefined,
    entryPoints: existing(tree, manifest.folder, [...declared, ...usual]),
    dependencies: dependencies('dependencies'),
    developmentDependencies: dependencies('dev-dependencies'),
    build: cargo('build'),
    test: cargo('test'),
    lint: cargo('clippy'),
  };
};
