import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readFrontmatter } from '../../domain/text/frontmatter.js';
import { readBody } from '../../domain/vault/body.js';
import { comparable, listEdits, statusAsked } from '../../domain/vault/edits.js';
import { notePath, placeOf } from '../../domain/vault/layout.js';
import { readNote } from '../../domain/vault/note.js';
import { renderNote } from '../../domain/vault/render.js';

const PATH = 'org/memory/Note (mem_1).md';
const MEMORY = {
  ...{ id: 'mem_1', kind: 'insight', status: 'proven', contested: false, revision: 1 },
  ...{ text: 'Use pnpm.', title: 'Use pnpm.', titled: false, createdAt: new Date('2026-04-07') },
  ...{ key: null, step: null, project: null, domain: null, sourceTask: null, sourcePlaybook: null },
  ...{ tags: ['js', 'ci'], paths: [], operations: [], stages: [], citations: [], related: [] },
  ...{ lastRetrieved: null, retrievalCount: 0 },
};

describe('frontmatter', () => {
  test.each([
    ['---\na: 1\ndescription: fix: retry\n---\n', 3],
    ['\uFEFF\r\n---\r\na: 1\r\na: 2\r\n---\r\n', 4],
    ['---\na:\n\t- b\n---\n', 3],
    ['---\nid: 1\nText', 1],
    ['---\n- a\n---\n', 2],
  ])('%j is refused at line %i', (text, line) => {
    expect(() => readFrontmatter(text)).toThrow(new RegExp(`^line ${line}: `));
  });
});

describe('reading a note', () => {
  test.each([
    ['a list', '---\ntags:\n  - js\n  - ci\n---\nUse pnpm.\n'],
    ['a BOM and CRLF', '\uFEFF---\r\ntags: [js, ci]\r\n---\r\nUse pnpm.\r\n'],
    ['bare CR', '---\rtags: [js, ci]\r---\rUse pnpm.'],
    ['a blank first line and padded fences', '\n--- \ntags: js ci\n---\t\n\nUse pnpm.'],
    ['another spelling', '---\nTAG: "#js, #ci"\ncreated: 7 April 2026\n---\nUse pnpm.'],
    ['JSON', '---\n{"tags": ["js", "ci"]}\n---\nUse pnpm. <!-- why? -->'],
    ["its author's own keys", '---\nid: 2026\nstatus: [x]\ntags: [js, null, ci]\n---\nUse pnpm.'],
  ])('%s reads like a clean one, and is kept through a rewrite', (_, content) => {
    const properties = { tags: ['js', 'ci'] };
    expect(readNote(PATH, content)).toEqual(expect.objectContaining({ text: 'Use pnpm.', properties }));
    const written = renderNote(MEMORY, PATH, content);
    expect(readNote(PATH, written).id).toBe('mem_1');
    expect(readFrontmatter(written).fields).toMatchObject(readFrontmatter(content).fields);
    expect(readFrontmatter(written).body).toBe(readFrontmatter(content).body);
  });

  test.each([
    ['Use it. #verified', 'Use it.', ['verified']],
    ['#Provisional\nUse it. %% for now %%', 'Use it.', ['provisional']],
    ['See a#verified and #verified-later.', 'See a#verified and #verified-later.', []],
    [
      '`#verified`\n```html\n<!-- a --> #verified\n```',
      '`#verified`\n```html\n<!-- a --> #verified\n```',
      [],
    ],
    ['cafe\u0301', 'caf\u00e9', []],
    ['Open with <!-- and go on.', 'Open with <!-- and go on.', []],
  ])('the body %j says %j', (body, text, marks) => {
    expect(readBody(body)).toMatchObject({ text, marks });
  });

  test.each([
    ['Projects/Shop/Memory/a/b.md', { scope: 'project:shop', holds: 'memory' }],
    ['projects/shop/Readme.md', { scope: 'project:shop', holds: 'readme' }],
    ['users/ada/README.md', { scope: 'user:ada' }],
    ['orchestrator/procedures/a.md', { scope: 'orchestrator', holds: 'procedures' }],
    ['projects/two words/memory/a.md', undefined],
    ['a.md', undefined],
  ])('%s lies in %j', (path, place) => {
    expect(placeOf(path)).toEqual(place);
  });
});

describe('writing a note', () => {
  test('changes only the lines that are out of date', () => {
    const before =
      '---\n# mine\nstatus:   trial # for now\ntags:\n  # why\n  - js\nown: {a:   1}\nlast_retrieved: # never\n---\nUse pnpm.';
    const after = renderNote({ ...MEMORY, lastRetrieved: new Date('2026-04-15') }, PATH, before);
    expect(after).toContain(
      '# mine\nstatus: proven # for now\n# why\ntags:\n  - js\n  - ci\nown: {a:   1}\nlast_retrieved: 2026-04-15 # never\n',
    );
  });

  test('keeps mixed line ends', () => {
    const after = renderNote({ ...MEMORY, text: 'a\nb' }, PATH, 'a\r\nb\n');
    expect(after).toMatch(/^---\r\nid: mem_1\r\n.*---\r\na\r\nb\n$/s);
  });

  test('any memory reads back as itself, from a safe path, and a second write changes nothing', () => {
    const pieces = [
      '---',
      '\n',
      '\r\n',
      ': ',
      '#',
      ' #verified',
      '%%',
      '<!--',
      '-->',
      '```',
      '../',
      'null',
      '😀',
      'a',
      ' ',
      '"',
      '[[',
    ];
    const words = fc
      .array(fc.constantFrom(...pieces), { maxLength: 12 })
      .map((parts) => `x${parts.join('')}x`);
    fc.assert(
      fc.property(words, words, (text, line) => {
        const title = line.replace(/\s+/g, ' ');
        const memory = { ...MEMORY, status: 'trial', text, title, titled: true, tags: [title] };
        const path = notePath({ ...memory, scope: 'org' });
        const written = renderNote(memory, path);
        const note = readNote(path, written);
        expect(path).toMatch(/^org\/memory\/[^./][^/:#[\]]*\.md$/);
        expect(note).toMatchObject({ id: 'mem_1', properties: { title, tags: [title], status: 'trial' } });
        expect(comparable(note.file.body)).toBe(comparable(text));
        expect(renderNote(memory, path, written)).toBe(written);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe('edits', () => {
  test.each([
    [{}, { marks: ['verified'] }, false, 'proven'],
    [{ marks: ['verified'] }, { marks: ['verified'] }, false, undefined],
    [{ status: 'proven' }, { status: 'trial' }, false, 'trial'],
    [{ status: 'proven' }, { status: 'trial' }, true, undefined],
    [{ marks: ['provisional'] }, { marks: ['provisional'] }, true, 'trial'],
    [{ status: 'trial' }, { status: 'archived' }, true, 'archived'],
  ])('from %j to %j (reworded: %s) asks for %s', (before, after, reworded, status) => {
    expect(statusAsked(before, after, reworded)).toBe(status);
  });

  test('no note makes itself enforced', () => {
    expect(() => statusAsked({}, { status: 'enforced' }, false)).toThrow('check');
  });

  test('tags that both sides changed are merged', () => {
    const current = { tags: ['a', 'b', 'theirs'], paths: ['src/**'], operations: [], stages: [] };
    expect(listEdits({ tags: ['a', 'b'] }, { tags: ['a', 'mine'] }, current)).toEqual({
      tags: ['a', 'theirs', 'mine'],
    });
  });
});

test("a person's own citations and title survive, and the memory's citations follow it", () => {
  const own = '---\ncitations:\n  - Smith 2020\ntitle: [a, b]\n';
  const cited = renderNote({ ...MEMORY, citations: ['a.ts:1'] }, PATH, `${own}---\nUse pnpm.\n`);
  expect(cited.startsWith(own)).toBe(true);
  expect(readFrontmatter(cited).fields.source_citations).toEqual(['a.ts:1']);
  expect(readFrontmatter(renderNote(MEMORY, PATH, cited)).fields.source_citations).toEqual([]);
});

test.each(['Load <script src=a.js> last', '![x](http://example.com/a.png)', 'C:\\<b> "it\'s" <!-- x'])(
  'the properties of a note hold no markup, and read back as they were: %s',
  (text) => {
    const memory = { ...MEMORY, title: text, titled: true, key: text, paths: [text], citations: [text] };
    const content = renderNote(memory, PATH);
    expect(content).not.toMatch(/<|!\[/);
    expect(readFrontmatter(content).fields).toMatchObject({
      title: text,
      key: text,
      paths: [text],
      source_citations: [text],
    });
    expect(renderNote(memory, PATH, content)).toBe(content);
  },
);
