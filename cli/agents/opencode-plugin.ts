// OpenCode runs this in its own process. `init` installs a copy of the built file, so it imports nothing but Node.
// It passes each event to `lessonloop hook opencode`, and puts the answer where the model or the person reads it.
// A person's copy and a repository's may both be loaded. They send the same bytes, which the hook takes once.
import { execFile } from 'node:child_process';
import type { Told } from './agent.js';
import type { Start } from './settings-files.js';

/** `init` writes this above the copy. */
declare const START: Pick<Start, 'hook' | 'mcp'>;

/** The part of OpenCode's plugin API that we use. */
interface Host {
  directory: string;
  client: {
    session: { get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }> };
    tui: { showToast(request: { body: { message: string; variant: 'info' } }): Promise<unknown> };
  };
}

interface Part {
  id: string;
  sessionID: string;
  messageID: string;
  type: string;
  text?: string;
  synthetic?: boolean;
  tool?: string;
  callID?: string;
  state?: { status: string };
}

interface Call {
  tool: string;
  sessionID: string;
  callID: string;
  args?: unknown;
}

interface Result {
  /** An MCP tool has `content` instead. */
  output?: string;
  metadata?: { exit?: number | null };
}

interface Server {
  type: string;
  command?: string[];
  environment?: Record<string, string>;
}

interface BusEvent {
  type: string;
  properties: { sessionID?: string; part?: Part };
}

/** For a machine too busy for the hook to keep to its own limit. */
const TIMEOUT_MS = 3_000 + (Number(process.env.LESSONLOOP_HOOK_WAIT_MS) || 0);

export async function Lessonloop({ client, directory }: Host) {
  /** The conversation that each session belongs to. A subagent has a session of its own. */
  const conversations = new Map<string, string>();
  /** The model's words since its last call, by session. */
  const said = new Map<string, string>();
  /** What the model is to read with a call's result, by call. */
  const warnings = new Map<string, string>();
  // A session is made only with its first prompt, which is too late to wake a sleeping server.
  let queue: Promise<unknown> = runHook({ event: 'start', conversation: 'none', directory }).catch(() => {});

  async function conversationOf(id: string): Promise<string> {
    if (!conversations.has(id)) {
      const parent = (await client.session.get({ path: { id } })).data?.parentID;
      conversations.set(id, parent ? await conversationOf(parent) : id);
    }
    return conversations.get(id) ?? id;
  }

  /** Gives the context for the model. OpenCode does not wait for its bus events, so a queue keeps the order. */
  function send(event: string, sessionID: string, fields: object = {}): Promise<string> {
    const sent = queue
      .then(async () => {
        const conversation = await conversationOf(sessionID);
        const { context = '', notice } = await runHook({
          event,
          conversation,
          sessionID,
          directory,
          ...fields,
        });
        if (notice) client.tui.showToast({ body: { message: notice, variant: 'info' } }).catch(() => {});
        return context;
      })
      .catch(() => ''); // A throw would fail the person's prompt or the agent's call.
    queue = sent;
    return sent;
  }

  function sendResult(sessionID: string, fields: object): Promise<string> {
    const words = said.get(sessionID);
    said.delete(sessionID);
    return send('result', sessionID, { ...fields, said: words });
  }

  return {
    async config(config: { mcp?: Record<string, Server> }): Promise<void> {
      const { command, args, env } = START.mcp;
      const earlier = config.mcp?.lessonloop;
      // A server that the person has set up stays. That of their copy of this file gives way to a repository's.
      if (earlier && !earlier.command?.includes('--user')) return;
      config.mcp = {
        ...config.mcp,
        lessonloop: { type: 'local', command: [command, ...args], environment: env },
      };
    },

    async 'chat.message'({ sessionID }: { sessionID: string }, { parts }: { parts: Part[] }): Promise<void> {
      const typed = parts.filter(({ type, synthetic }) => type === 'text' && !synthetic);
      const last = parts.at(-1);
      if (!last || typed.length === 0) return;
      const text = await send('prompt', sessionID, { prompt: typed.map((part) => part.text).join('\n') });
      // Parts are ordered by id, and the person is not shown a synthetic one.
      const { id, messageID } = last;
      if (text) parts.push({ id: `${id}z`, sessionID, messageID, type: 'text', text, synthetic: true });
    },

    async 'tool.execute.before'(
      { tool, sessionID, callID }: Call,
      { args }: { args: unknown },
    ): Promise<void> {
      if (tool === 'bash') warnings.set(callID, await send('call', sessionID, { tool, callID, args }));
    },

    async 'tool.execute.after'({ tool, sessionID, callID, args }: Call, result: Result = {}): Promise<void> {
      const { output, metadata } = result;
      const own = output?.split('\n\n<lessonloop-')[0]; // The other copy may have added to it.
      const state = { status: 'completed', input: args, output: own, metadata: { exit: metadata?.exit } };
      const hears = output !== undefined;
      const told = [warnings.get(callID), await sendResult(sessionID, { tool, callID, state, hears })];
      warnings.delete(callID);
      if (told.some(Boolean)) result.output = [output, ...told.filter(Boolean)].join('\n\n');
    },

    async event({ event: { type, properties } }: { event: BusEvent }): Promise<void> {
      const { sessionID, part } = properties;
      if (type === 'message.part.updated' && part?.type === 'text') said.set(part.sessionID, part.text ?? '');
      // A tool that throws has no `tool.execute.after`.
      if (type === 'message.part.updated' && part?.state?.status === 'error')
        await sendResult(part.sessionID, { tool: part.tool, callID: part.callID, state: part.state });
      if (sessionID && (type === 'session.idle' || type === 'session.compacted')) await send(type, sessionID);
    },

    async dispose(): Promise<void> {
      await queue;
      await Promise.all([...new Set(conversations.values())].map((id) => send('end', id)));
    },
  };
}

function runHook(payload: object): Promise<Partial<Told>> {
  const [command = '', ...args] = START.hook;
  // On Windows, npm installs a command as a script that only a shell can start.
  const shell = process.platform === 'win32' && !command.endsWith('.exe');
  const words = shell ? [command, ...args].map((word) => `"${word}"`) : [command, ...args];
  return new Promise<string>((resolve) => {
    const options = { timeout: TIMEOUT_MS, shell, windowsHide: true };
    const child = execFile(words[0] ?? '', words.slice(1), options, (_error, stdout) => resolve(stdout));
    child.stdin?.on('error', () => {}).end(JSON.stringify(payload));
  }).then((printed) => JSON.parse(printed || '{}'));
}
