/** Entries in the order of the file, named as `git config --list` names them. */
export type GitConfig = { name: string; value: string }[];

const SECTION = /^\[\s*([\w.-]+)(?:\s+"((?:[^"\\]|\\.)*)")?\s*\]\s*/;
const ENTRY = /^([\w-]+)\s*=\s*((?:"(?:[^"\\]|\\.)*"|\\.|[^"#;\\])*)/;

/** Reads a git config file without starting git. Includes are not followed. */
export function parseGitConfig(text: string): GitConfig {
  const entries: GitConfig = [];
  let section = '';
  for (const raw of text.replace(/\\\r?\n/g, '').split('\n')) {
    const line = raw.trim();
    const [header = '', kind, subsection] = SECTION.exec(line) ?? [];
    if (kind) section = subsection ? `${kind.toLowerCase()}.${subsection}` : kind.toLowerCase();
    const [, key, value = ''] = ENTRY.exec(line.slice(header.length)) ?? [];
    if (key) {
      entries.push({
        name: `${section}.${key.toLowerCase()}`,
        value: value.trim().replace(/\\(.)|"/g, '$1'),
      });
    }
  }
  return entries;
}
