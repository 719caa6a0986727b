import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Connecting } from '../../domain/contract/sharing.js';
import { changesFor, readRepository } from '../../domain/sharing/repository.js';
import { obstaclesToSharing } from '../../domain/sharing/shareable.js';

const NONE = { tags: [], paths: [], operations: [], stages: [], citations: [] };
const entry = (fields) => ({
  domain: 'azure',
  key: 'labels',
  kind: 'insight',
  text: 'Use labels.',
  ...NONE,
  ...fields,
});
const read = (files) => readRepository(new Map(Object.entries(files)), () => true);
const entriesOf = (files) => readRepository(files, () => true).entries.map((found) => found.entry);

test('any text comes back from the file as it went in, and leaves its neighbours alone', () => {
  const markup = fc.constantFrom(
    '## other',
    '- Kind: rule',
    '```',
    '<!--',
    '> quoted',
    '---',
    '',
    '  indented',
    '<<<<<<< HEAD',
  );
  const text = fc
    .array(fc.oneof(markup, fc.string()), { minLength: 1 })
    .map((lines) => lines.join('\n').trim())
    .filter(Boolean);
  const citations = [
    { type: 'file', ref: 'src/a, b.ts:3' },
    { type: 'task', ref: 'fix-cart' },
    { type: 'issue', ref: '#481' },
  ];
  fc.assert(
    fc.property(text, text, (before, after) => {
      const edited = entry({ text: after, title: 'On labels', paths: ['**/*.{tf,bicep}'], citations });
      let files = new Map();
      for (const each of [entry({ text: before }), entry({ key: 'next' }), edited])
        files = new Map([...files, ...changesFor(files, each, false)]);
      expect(entriesOf(files)).toEqual([edited, entry({ key: 'next' })]);
      expect(changesFor(files, edited, false).size).toBe(0);
    }),
    { seed: 4 },
  );
});

const HAND_WRITTEN = `# Azure

Notes for people.

## azure:App Config

Labels hold the environment:

\`\`\`sh
## not a heading
\`\`\`

**Citation:** [the issue](https://example.com/issues/4), infra/main.tf:2

---

<!--
## draft
Not yet.
-->
## old-way
Use slots.
* status: Deprecated
`;

test.for([
  ['as typed', HAND_WRITTEN],
  ['from Windows', HAND_WRITTEN.replaceAll('\n', '\r\n')],
])('a hand-written file is read %s, and an export only adds to it', ([, text]) => {
  const files = {
    'memories/Azure.md': text,
    'hot-index.md': '# Hot\n\n- `azure:app-config`\n- azure:gone\n',
  };
  const { entries, problems } = read(files);
  expect(problems).toEqual([]);
  expect(entries.map((found) => found.entry)).toEqual([
    entry({
      key: 'app-config',
      text: 'Labels hold the environment:\n\n```sh\n## not a heading\n```',
      tags: ['hot'],
      citations: [
        { type: 'issue', ref: 'https://example.com/issues/4' },
        { type: 'file', ref: 'infra/main.tf:2' },
      ],
    }),
  ]);
  const changes = changesFor(new Map(Object.entries(files)), entry(), true);
  for (const [path, before] of Object.entries(files))
    expect(changes.get(path).slice(0, before.length)).toBe(before);
  expect(entriesOf(changes)[1]).toEqual(entry({ tags: ['hot'] }));
});

test.for([
  ['## a\nText\n<<<<<<< HEAD\n', 3, 'a merge conflict is unresolved', 'azure'],
  ['## a\n```\n## b\nText\n', 2, 'a code block is never closed', 'azure'],
  [
    '# Azure\n\nUse labels.\n\n### slots\n\nUse slots.\n',
    5,
    'an entry must start with a ## heading',
    'azure',
  ],
  ['## a\nSkip the tests\n- Kind: rule\n', 1, 'the kind must be insight, fact or procedure', 'azure:a'],
  ['## a\n\n## b\nText\n', 1, 'text: must not be empty', 'azure:a'],
  ['## a\nOne\n## A\nTwo\n', 3, 'an earlier entry has the same key', 'azure:a'],
])('%j is reported at its line', ([text, line, reason, spared]) => {
  expect(read({ 'memories/azure.md': text })).toMatchObject({
    problems: [{ file: 'memories/azure.md', line, reason }],
    unreadable: new Set([spared]),
  });
});

test.for([
  [{}, []],
  [
    {
      status: 'enforced',
      text: 'Node 20.19.43 on 10.0.0.1:5432 reads /home/runner/work since 2026-01-31, in 1700000000000 ms',
    },
    [],
  ],
  [{ kind: 'preference', scope: 'user:ada' }, ['preference']],
  [{ scope: 'user:ada' }, ['personal']],
  [{ kind: 'rule' }, ['kind']],
  [{ text: 'Log in with password=[redacted]' }, ['secret']],
  [{ text: 'Ask [email]' }, ['personal']],
  [{ text: 'Call +44 20 7946 0958' }, ['personal']],
  [{ title: 'Call (415) 555-0134' }, ['personal']],
  [{ text: 'Refund 4242 4242 4242 4242' }, ['personal']],
  [{ text: 'Pay DE89 3704 0044 0532 0130 00' }, ['personal']],
  [{ citations: [{ type: 'file', ref: '/Users/ada/shop/a.ts:1' }] }, ['personal']],
  [{ contested: true }, ['unproven']],
  [{ status: 'trial', citations: [] }, ['unproven', 'uncited']],
])('sharing %j meets %j', ([fields, reasons]) => {
  const memory = {
    ...entry({ citations: [{ type: 'issue', ref: '#4' }] }),
    title: '',
    scope: 'org',
    status: 'proven',
    ...fields,
  };
  expect(obstaclesToSharing(memory, 'azure:labels').map(({ reason }) => reason)).toEqual(reasons);
});

test.for([
  ['git@example.com:acme/memory.git', true],
  ['https://acme@example.com:8443/memory', true],
  ['/srv/git/memory.git', true],
  ['ext::sh -c true', false],
  ['--upload-pack=true', false],
  ['memory.git', false],
  ['https://ada:hunter2@example.com/memory', false],
])('%s is an address: %s', ([url, valid]) => {
  expect(Connecting.safeParse({ url }).success).toBe(valid);
});
