import type { McpServer, StandardSchemaWithJSON, ToolAnnotations } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { messageOf } from '../../domain/errors.js';
import { maybe, parseInput } from '../../domain/parse.js';
import { TaskId } from '../../domain/tasks/task.js';
import type { Session } from './session.js';

export type Tool = (server: McpServer, session: Session) => void;

const EFFECTS = {
  reads: { readOnlyHint: true },
  adds: { readOnlyHint: false, destructiveHint: false },
  changes: { readOnlyHint: false, destructiveHint: true },
} satisfies Record<string, ToolAnnotations>;

interface Definition<Input extends z.ZodObject> {
  description: string;
  effect: keyof typeof EFFECTS;
  input: Input;
  run(session: Session, input: z.output<Input>): Promise<object>;
}

export const taskId = maybe(TaskId).describe('By default, the task under way');

/** A refusal becomes the tool's result, with its code, so that the model can read it and mend its call. */
export function tool<Input extends z.ZodObject>(name: string, definition: Definition<Input>): Tool {
  const { description, effect, input, run } = definition;
  const inputSchema = advertised(input);
  const annotations = { ...EFFECTS[effect], openWorldHint: false };
  return (server, session) => {
    server.registerTool(name, { description, inputSchema, annotations }, async (given) => {
      try {
        const reply = await run(session, parseInput(input, given));
        return { content: [{ type: 'text', text: JSON.stringify(reply) }], structuredContent: { ...reply } };
      } catch (error) {
        const code = codeOf(error);
        return { content: [{ type: 'text', text: `${code}: ${messageOf(error)}` }], isError: true };
      }
    });
  };
}

/** Describes the input and lets anything through, so that a bad one is refused in the API's own words. */
function advertised(input: z.ZodObject): StandardSchemaWithJSON {
  const schema = z.toJSONSchema(input, {
    io: 'input',
    // Clients hand this to a model's API, whose regular expressions may lack the Unicode classes that names use.
    override: ({ jsonSchema }) => delete jsonSchema.pattern,
  });
  const jsonSchema = { input: () => schema, output: () => schema };
  return { '~standard': { version: 1, vendor: 'lessonloop', validate: (value) => ({ value }), jsonSchema } };
}

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : 'FAILED';
}
