import { unique } from '../tally.js';
import { withLineFeeds } from '../text/frontmatter.js';
import { inertMarkdown, withoutControls } from '../text/inert.js';
import { savedLike, setFields } from '../text/set-frontmatter.js';
import { conflictBlock, readBody, withOnlyMarks } from './body.js';
import { comparable } from './edits.js';
import { isMark, LISTS, type Note, readNote, SPARE_ID_KEY, spellingOf, tagsIn } from './note.js';

/** All that a note shows of its memory. */
export interface Shown extends Record<(typeof LISTS)[number], string[]> {
  id: string;
  kind: string;
  status: string;
  sourceType: string;
  contested: boolean;
  text: string;
  title: string;
  /** False if the title is only the text's first line. */
  titled: boolean;
  key: string | null;
  step: string | null;
  project: string | null;
  domain: string | null;
  revision: number;
  createdAt: Date;
  citations: string[];
  sourceTask: string | null;
  sourcePlaybook: string | null;
  lastRetrieved: Date | null;
  retrievalCount: number;
  /** Wikilinks. */
  related: string[];
  /** The text that a person's edit displaced. */
  displaced?: string;
}

const MARK_OF: Record<string, string> = { trial: 'provisional', proven: 'verified', enforced: 'verified' };

const day = (time: Date): string => time.toISOString().slice(0, 10);
const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A memory's note. Over an `existing` file it changes only what is out of date, and gives it back if nothing is. */
export function renderNote(memory: Shown, path: string, existing = ''): string {
  const note = readNote(path, existing);
  const marks = [MARK_OF[memory.status] ?? [], memory.contested ? 'contested' : []].flat();
  const reworded = !note.text || comparable(note.text) !== comparable(memory.text);

  let body = withOnlyMarks(reworded ? newBody(shownText(memory), note) : note.file.body, marks);
  if (memory.displaced)
    body = `${body.trimEnd()}\n\n${conflictBlock(inertMarkdown(withLineFeeds(memory.displaced)))}\n`;
  const yaml = setFields(note.file, changedFields(memory, note, marks, reworded));
  if (yaml === note.file.yaml && body === note.file.body) return existing;
  // A body that has not changed keeps its bytes, mixed line ends too.
  const lines = existing.split(/(?<=\n|\r(?!\n))/);
  const head = `---\n${yaml}---\n`;
  if (body === note.file.body)
    return savedLike(existing, head) + lines.slice(note.file.bodyLine - 1).join('');
  return savedLike(existing, head + body);
}

/** A person's own Markdown keeps its HTML and images. */
function shownText({ text, sourceType }: Shown): string {
  return (sourceType === 'person' ? withoutControls : inertMarkdown)(withLineFeeds(text));
}

function newBody(text: string, { file }: Note): string {
  const { asides, marks } = readBody(file.body);
  const kept = [...asides.filter((aside) => !text.includes(aside)), ...marks.map((mark) => `#${mark}`)];
  return `${[text, ...kept].join('\n\n')}\n`;
}

function changedFields(
  memory: Shown,
  note: Note,
  marks: string[],
  reworded: boolean,
): Record<string, unknown> {
  const { fields } = note.file;
  const { properties } = note;
  const changes: Record<string, unknown> = {};
  const written = (key: string): unknown => fields[spellingOf(fields, key)];
  const blank = (key: string): boolean => (written(key) ?? '') === '';
  const set = (key: string, value: unknown, shown = written(key)): void => {
    if (!same(value, shown)) changes[spellingOf(fields, key)] = value;
  };
  /** A value that we could not read is its author's own, and stays. */
  const setOurs = (key: string, value: string | null, read: string | undefined): void => {
    if (value !== null && (read !== undefined || blank(key))) set(key, value, read);
  };

  const foreignId = !blank('id') && !String(written('id')).startsWith('mem_');
  set(foreignId || !blank(SPARE_ID_KEY) ? SPARE_ID_KEY : 'id', memory.id);
  if (blank('title') ? memory.titled : typeof written('title') !== 'object')
    set('title', memory.title, properties.title ?? null);
  setOurs('kind', memory.kind, note.kind);
  setOurs('key', memory.key, note.key);
  if (memory.step) set('step', memory.step);
  setOurs('status', memory.status, properties.status);

  const shownTags = tagsIn(fields);
  const keptMarks = shownTags.filter((tag) => tag !== 'contested' && marks.includes(tag.toLowerCase()));
  const tags = unique([...memory.tags.filter((tag) => !isMark(tag)), ...keptMarks]);
  if (memory.contested) tags.push('contested');
  if (written('tags') === undefined || !same(tags.toSorted(), shownTags.toSorted())) set('tags', tags);

  setOurs('project', memory.project, note.project);
  setOurs('domain', memory.domain, properties.domain);
  for (const name of LISTS) if (name !== 'tags') set(name, memory[name], properties[name] ?? []);
  // `citations` is a key that people and reference managers use for their own.
  set('source_citations', memory.citations, written('source_citations') ?? []);

  if (blank('created')) set('created', day(memory.createdAt));
  if (blank('source_task')) set('source_task', memory.sourceTask);
  if (blank('source_playbook')) set('source_playbook', memory.sourcePlaybook);
  set('last_retrieved', memory.lastRetrieved && day(memory.lastRetrieved));
  set('retrieval_count', memory.retrievalCount);
  set('related_memories', memory.related, written('related_memories') ?? []);
  if (reworded || note.id !== memory.id || properties.textRevision === undefined)
    set('text_revision', memory.revision);
  return changes;
}
