// Most of Codex's models call tools from a script. The calls themselves appear in a rollout only as completed items.
import { fileURLToPath } from 'node:url';
import type { Json } from '../../domain/text/redact.js';
import { type Fields, fieldsOf, listOf, stringOf, textOf } from './json.js';
import { readResult, type ToolResult } from './tool-result.js';

/** A call under the id and the name that a hook gets for it. */
export interface CompletedCall {
  id: string;
  tool: string;
  input: Json;
  cwd?: string;
  result: ToolResult;
}

/** A command that the person typed, and input to one that is running, are no calls of their own. */
const OTHER_SOURCES: (Json | undefined)[] = ['user_shell', 'unified_exec_interaction'];

export function completedCall(payload: Fields): CompletedCall | undefined {
  const item = fieldsOf(payload.item);
  const id = stringOf(item.id);
  if (payload.type !== 'item_completed' || !id) return undefined;
  const ok = item.status === 'completed';
  // A call that the person declined did not run.
  const resultOf = (reply: Json): ToolResult =>
    ok || item.status === 'failed' ? readResult(reply, ok) : { ok: null };
  switch (item.type) {
    case 'CommandExecution': {
      if (OTHER_SOURCES.includes(item.source)) return undefined;
      const result = resultOf({ output: textOf(item.aggregated_output), exit_code: item.exit_code ?? null });
      return { id, tool: 'Bash', input: { command: commandOf(item) }, cwd: pathOf(item.cwd), result };
    }
    case 'FileChange': {
      const result = resultOf({ stdout: textOf(item.stdout), stderr: textOf(item.stderr) });
      return { id, tool: 'apply_patch', input: { command: patchOf(item) }, result };
    }
    case 'McpToolCall': {
      const result = resultOf(item.result ?? textOf(fieldsOf(item.error).message));
      return { id, tool: `mcp__${item.server}__${item.tool}`, input: item.arguments ?? {}, result };
    }
    default:
      return undefined;
  }
}

/** Without the shell that Codex wraps it in. */
function commandOf({ command }: Fields): string {
  const words = listOf(command).map(textOf);
  return /^-(?:l?c|Command)$/.test(words.at(-2) ?? '') ? (words.at(-1) ?? '') : words.join(' ');
}

function pathOf(place: Json | undefined): string | undefined {
  try {
    return fileURLToPath(textOf(place));
  } catch {
    return stringOf(place); // It is a path already, or a place on another machine.
  }
}

function patchOf({ changes }: Fields): string {
  const files = Object.entries(fieldsOf(changes)).map(([path, change]) => {
    const { type, content, unified_diff } = fieldsOf(change);
    if (type === 'delete') return `*** Delete File: ${path}`;
    if (type === 'add') return `*** Add File: ${path}\n${textOf(content).trimEnd().replace(/^/gm, '+')}`;
    return `*** Update File: ${path}\n${textOf(unified_diff).trimEnd()}`;
  });
  return ['*** Begin Patch', ...files, '*** End Patch'].join('\n');
}

/** A patch that does not apply completes no item. It ends its script with an error. */
export function failedPatch(payload: Fields): CompletedCall | undefined {
  const id = stringOf(payload.call_id);
  const error = /^Script error:\n(apply_patch .*)/ms.exec(textOf(payload.output))?.[1];
  return id && error ? { id, tool: 'apply_patch', input: {}, result: readResult(error, false) } : undefined;
}
