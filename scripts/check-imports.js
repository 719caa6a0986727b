// Holds the direction of imports between folders. Biome finds cycles between files, but knows no order of folders.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';

/** The top-level folders, each with those that it may import. */
const MAY_IMPORT = {
  domain: [],
  adapters: ['domain'],
  services: ['domain', 'adapters'],
  activities: ['domain', 'services'],
  workflows: ['domain', 'activities'],
  worker: ['domain', 'adapters', 'services', 'activities'],
  api: ['domain', 'services'],
  server: ['domain', 'adapters', 'services', 'worker', 'api'],
  clients: ['domain'],
  web: ['domain', 'clients'],
  cli: ['domain', 'adapters', 'services', 'api', 'server', 'clients'],
};

/** Inside these folders, each part may import only the parts before it. */
const ORDER = {
  domain: `
    time tally limits errors links rate-limit language text parse scopes access providers model playbooks workflow-contract
    actions tasks memory rules learning search context
    corrections conversations sharing logs loop orchestrator projects scan vault measures operations contract`,
  services: `
    store playbooks access memory search rules context tasks learning
    scans conversations orchestrator projects vault sharing logs measures
    lifecycle erasure outbox operations dashboard`,
  cli: `
    arguments help output lines launcher connect run-playbook checkout agents import logs hook set-aside scan verify
    rules service loop demo init commands program bin`,
};

const RELATIVE_IMPORT = /(?:from |import\(?\s*)'(\.[^']*)'/g;

const partsOf = (path) => path.replace(/\.\w+$/, '').split('/');

function faultOf(file, imported) {
  const [[folder, part], [otherFolder, otherPart]] = [partsOf(file), partsOf(imported)];
  if (folder !== otherFolder)
    return MAY_IMPORT[folder].includes(otherFolder) ? undefined : `${folder}/ may not import ${otherFolder}/`;
  const order = ORDER[folder]?.trim().split(/\s+/);
  if (!order || part === otherPart) return undefined;
  const unplaced = [part, otherPart].find((name) => !order.includes(name));
  if (unplaced) return `give ${folder}/${unplaced} a place in ORDER, in scripts/check-imports.js`;
  return order.indexOf(otherPart) < order.indexOf(part) ? undefined : `${otherPart} comes after ${part}`;
}

const files = Object.keys(MAY_IMPORT)
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .map((path) => path.replaceAll(sep, '/'))
  .filter((path) => /\.(ts|tsx|cts)$/.test(path));

for (const file of files) {
  for (const [, specifier] of readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT)) {
    const imported = posix.join(posix.dirname(file), specifier);
    const fault = faultOf(file, imported);
    if (!fault) continue;
    console.error(`${file} imports ${imported}: ${fault}.`);
    process.exitCode = 1;
  }
}
