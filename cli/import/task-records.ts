import { isShellTool } from '../../domain/actions/tools.js';
import { CLIPS } from '../../domain/limits.js';
import { clipMiddle } from '../../domain/text/clip.js';
import type { Json } from '../../domain/text/redact.js';
import { fieldsOf, textOf } from '../agents/json.js';
import type { Format } from '../agents/transcripts/format.js';

/** Our own format: one finished task on each line. */
export const taskRecords: Format = {
  recognises: (value) => 'actions' in fieldsOf(value),
  open: () => ({ take: (value, line) => [{ line, record: withoutUnreadOutput(value) }], finish: () => [] }),
};

/** The server reads only the ends of an output, so a task with megabytes of it still fits a request. */
function withoutUnreadOutput(value: Json): unknown {
  const record = fieldsOf(value);
  if (!Array.isArray(record.actions)) return value;
  const actions = record.actions.map((action) => {
    const fields = fieldsOf(action);
    if (typeof fields.output !== 'string') return action;
    const unread = fields.ok === true && !isShellTool(textOf(fields.tool));
    return { ...fields, output: unread ? '' : clipMiddle(fields.output, CLIPS.outputRead) };
  });
  return { ...record, actions };
}
