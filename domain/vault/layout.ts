import { Name, projectScope, Scope } from '../scopes.js';
import { oneLine } from '../text/clip.js';

const NAMED_SCOPES = { projects: 'project', 'agent-types': 'agent-type', users: 'user' };
const SHELVES = ['memory', 'procedures'];
/** In characters of up to four bytes, which leaves room for the id within a file system's 255. */
const NAME_LENGTH = 56;

export const foldersOfScope = (scope: string): string[] =>
  SHELVES.map((shelf) => `${folderOf(scope)}/${shelf}`);

/** The folders of an empty vault. */
export const FIRST_FOLDERS = [
  ...Object.keys(NAMED_SCOPES),
  ...foldersOfScope('orchestrator'),
  ...foldersOfScope('org'),
];

export function folderOf(scope: string): string {
  const [type, name] = scope.split(':');
  const [folder] = Object.entries(NAMED_SCOPES).find(([, named]) => named === type) ?? [];
  return folder ? `${folder}/${name}` : scope;
}

export interface Place {
  scope: string;
  /** Absent for a file that lies elsewhere in the scope's folder. */
  holds?: 'memory' | 'procedures' | 'readme';
}

/** What a file is, by where it lies. Folders are compared as names are: in NFC and lower case. */
export function placeOf(path: string): Place | undefined {
  const [top = '', ...rest] = path.toLowerCase().split('/');
  const [, type] = Object.entries(NAMED_SCOPES).find(([folder]) => folder === top) ?? [];
  const scope = Scope.safeParse(type ? `${type}:${rest.shift()}` : top).data;
  const [next] = rest;
  if (!scope || next === undefined) return undefined;
  if (next === 'memory' || next === 'procedures') return { scope, holds: next };
  return type === 'project' && next === 'readme.md' ? { scope, holds: 'readme' } : { scope };
}

export const subfolderFor = (kind: string): 'memory' | 'procedures' =>
  kind === 'procedure' ? 'procedures' : 'memory';

export const readmePath = (project: string): string => `${folderOf(projectScope(project))}/README.md`;

/** How the vault's tables name a README, beside the ids of memories. A trigger spells it too. */
export const readmeSubject = (project: string): string => `readme:${project}`;
export const projectOfSubject = (subject: string): string | undefined => /^readme:(.+)/.exec(subject)?.[1];

export const summaryKey = (project: string): string => `project-${project}`;

export interface Filed {
  id: string;
  scope: string;
  kind: string;
  title: string;
  key: string | null;
}

/** Where a memory's note goes, unless a person has put it elsewhere. Its id keeps the name unique in the vault. */
export function notePath({ id, scope, kind, title }: Filed): string {
  // These are barred by a file system, or end a wikilink.
  const words = oneLine(title.replace(/[`"]/g, '').replace(/[\p{C}\\/:*?<>|#^[\]%…]/gu, ' ')).replace(
    /^[. ]+/,
    '',
  );
  const head = [...words].slice(0, NAME_LENGTH).join('');
  const name = (head === words ? head : head.replace(/(?<=.{30}) \S*$/, '')).replace(/[.,; ]+$/, '');
  return `${folderOf(scope)}/${subfolderFor(kind)}/${`${name} (${id})`.trim()}.md`;
}

export function summaryPath({ scope, kind, key }: Filed): string | undefined {
  const project = Name.safeParse(/^project-(.+)/s.exec(key ?? '')?.[1]).data;
  if (!project || scope !== 'orchestrator' || kind !== 'summary') return undefined;
  return `orchestrator/memory/${summaryKey(project)}.md`;
}

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
const withoutEnding = (path: string): string => path.replace(/\.md$/i, '').normalize('NFC');

/** The name that a person gave a note, which Obsidian shows as its title. */
export function givenName(path: string): string | undefined {
  const name = withoutEnding(fileNameOf(path));
  const ours = /\(mem_\w+\)$/.test(name) || path.startsWith(`orchestrator/memory/${summaryKey('')}`);
  return ours || /^Untitled(?: \d+)?$/.test(name) ? undefined : name;
}

export function wikilink(path: string): string {
  const name = withoutEnding(fileNameOf(path));
  return givenName(path) ? `[[${withoutEnding(path)}|${name}]]` : `[[${name}]]`;
}
