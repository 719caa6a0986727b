import { z } from 'zod';
import { withoutKey } from './parse.js';

const NAME = /^(?!\.)[\p{L}\p{M}\p{Nd}._-]{1,100}$/u;
const NAME_RULE = 'up to 100 letters, digits and ._- that do not start with a dot';

function fold(text: string): string {
  return text.toLowerCase().normalize('NFC');
}

/** The name of an organisation, user, project, agent type or step, in the form in which it is compared. */
export const Name = withoutKey(z.string()).overwrite(fold).regex(NAME, `must be ${NAME_RULE}`);

export const Scope = withoutKey(z.string())
  .overwrite(fold)
  .refine((scope) => {
    const name = /^(?:user|project|agent-type):(.*)$/s.exec(scope)?.[1];
    return name === undefined ? scope === 'org' || scope === 'orchestrator' : NAME.test(name);
  }, `must be org, orchestrator, user:<name>, project:<id> or agent-type:<name>, with a name of ${NAME_RULE}`);

export const userScope = (user: string): string => `user:${user}`;
export const projectScope = (project: string): string => `project:${project}`;
export const agentTypeScope = (agentType: string): string => `agent-type:${agentType}`;

export const isPersonal = (scope: string): boolean => scope.startsWith('user:');

/** The scopes that a task draws on, nearest first. */
export function scopesFor(reader: { user: string; project?: string; agentType?: string }): string[] {
  return [
    userScope(reader.user),
    ...(reader.project ? [projectScope(reader.project)] : []),
    ...(reader.agentType ? [agentTypeScope(reader.agentType)] : []),
    'org',
  ];
}

/** The nearest valid name to free text, such as a login. */
export function toName(text: string, fallback: string): string {
  const name = fold(text)
    .replace(/[^\p{L}\p{M}\p{Nd}._-]+/gu, '-')
    .replace(/^\.+/, '');
  return NAME.test(name) ? name : fallback;
}
