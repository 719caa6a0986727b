// OpenCode keeps its sessions in SQLite, which Node 20 cannot read. `opencode export` takes a second or two for each
// session, so its `db` command is asked for all of them at once, in the same form.
import { spawnSync } from 'node:child_process';
import { appendFileSync, closeSync, mkdirSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { parsed } from '../../../domain/text/parsed.js';
import { MINUTE } from '../../../domain/time.js';
import { readLines } from '../../lines.js';
import { warn } from '../../output.js';
import { fieldsOf, stringOf } from '../json.js';

const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** The sessions in the checkout and in its other worktrees, oldest first. A parent is older than its subagents. */
const sessionsAt = (root: string): string => `
  with here as (select * from session where instr(directory || ${literal(sep)}, ${literal(root + sep)}) = 1)
  select json_object(
    'info', json_object('id', s.id, 'parentID', s.parent_id, 'directory', s.directory),
    'messages', (
      select json_group_array(json_object(
        'info', json_remove(m.data, '$.summary'),
        'parts', (select json_group_array(json(p.data) order by p.id) from part p where p.message_id = m.id)
      ) order by m.time_created, m.id)
      from message m where m.session_id = s.id
    )
  ) as session
  from session s
  where s.id in (select id from here) or s.project_id in (select project_id from here where project_id <> 'global')
  order by s.time_created`;

/** Gives a folder with a file for each conversation, which is removed as this process ends. */
export async function exportSessions(root: string): Promise<string[]> {
  const scratch = mkdtempSync(join(tmpdir(), 'lessonloop-opencode-'));
  process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));
  const [rows, folder] = [join(scratch, 'rows'), join(scratch, 'sessions')];
  const output = openSync(rows, 'w');
  const { status, error, stderr } = spawnSync('opencode', ['db', '--pure', sessionsAt(root)], {
    stdio: ['ignore', output, 'pipe'],
    timeout: 2 * MINUTE,
  });
  closeSync(output);
  if (status !== 0) {
    const reason = error?.message ?? String(stderr).trim();
    warn(`OpenCode's conversations are left out, since \`opencode db\` failed: ${reason}`);
    return [];
  }

  mkdirSync(folder);
  for await (const { text } of readLines(rows)) {
    const { id, parentID } = fieldsOf(fieldsOf(parsed(text)).info);
    const conversation = stringOf(parentID ?? id);
    if (conversation) appendFileSync(join(folder, `${encodeURIComponent(conversation)}.jsonl`), `${text}\n`);
  }
  return [folder];
}
