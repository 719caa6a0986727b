import { unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { openAgentModel } from '../adapters/agent-model/agent-model.js';
import { type ChatModel, openChatModel } from '../adapters/chat-model.js';
import { readHomeFile } from '../adapters/home.js';
import { agentModelOf, NO_MODEL } from '../domain/model/agents.js';
import { LEAST_CONTEXT } from '../domain/model/size.js';
import type { Deps } from '../services/store/deps.js';
import type { Settings } from './settings.js';

const CHECK_EVERY_MS = 500;

export function modelFor(settings: Settings): ChatModel | undefined {
  const { LESSONLOOP_MODEL: name, LESSONLOOP_MODEL_EFFORT: effort } = settings;
  if (!name || name === NO_MODEL) return undefined;
  // A prompt too large for a whole day's budget would never be sent.
  const affordable = Math.max(settings.LESSONLOOP_MODEL_DAILY_TOKENS, LEAST_CONTEXT);
  const context = Math.min(settings.LESSONLOOP_MODEL_CONTEXT, affordable);
  const agent = agentModelOf(name);
  if (agent) return openAgentModel({ name, ...agent, context, effort });
  const { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseUrl } = settings;
  return openChatModel({ name, apiKey, baseUrl, context, effort });
}

/** The agent that the home folder's user has chosen as the model, or `off`. Undefined until they have been asked. */
export function chosenModel(home: string): string | undefined {
  const { model } = readHomeFile(home, 'model.json');
  if (typeof model !== 'string') return undefined;
  return agentModelOf(model) ? model : NO_MODEL;
}

/** Unless `LESSONLOOP_MODEL` is set, keeps the model at the user's choice, with no restart. Gives what stops that. */
export function followChosenModel(deps: Pick<Deps, 'model'>, settings: Settings): () => void {
  if (settings.LESSONLOOP_MODEL) return () => {};
  const follow = (): void => {
    const name = chosenModel(settings.home);
    if (name !== deps.model?.name) deps.model = modelFor({ ...settings, LESSONLOOP_MODEL: name });
  };
  const file = join(settings.home, 'model.json');
  watchFile(file, { interval: CHECK_EVERY_MS, persistent: false }, follow);
  follow();
  return () => unwatchFile(file, follow);
}
