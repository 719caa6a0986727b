import { z } from 'zod';
import { Refusal } from './errors.js';
import { isPersonal, userScope } from './scopes.js';

/** Each role may do all that the roles before it may. */
export const Role = z.enum(['agent', 'orchestrator', 'reviewer', 'admin']);
export type Role = z.infer<typeof Role>;

export interface Identity {
  org: string;
  user: string;
  role: Role;
}

export function hasRole(who: Identity, role: Role): boolean {
  return Role.options.indexOf(who.role) >= Role.options.indexOf(role);
}

/** Only people hold the reviewer and admin roles, so what these write is a person's word. */
export function isPerson(who: Identity): boolean {
  return hasRole(who, 'reviewer');
}

export function requireRole(who: Identity, role: Role, deed = 'This'): void {
  if (hasRole(who, role)) return;
  throw new Refusal('FORBIDDEN', `${deed} needs the ${role} role; this token has the ${who.role} role.`);
}

/** No role opens another user's scope. */
export function mayUseScope(who: Identity, scope: string): boolean {
  if (isPersonal(scope)) return scope === userScope(who.user);
  return scope !== 'orchestrator' || hasRole(who, 'orchestrator');
}

export function requireScope(who: Identity, scope: string): void {
  if (mayUseScope(who, scope)) return;
  const reason = isPersonal(scope) ? 'belongs to another user' : 'needs the orchestrator role';
  throw new Refusal('FORBIDDEN', `The scope ${scope} ${reason}.`);
}

/** How revisions and experiences name someone: `reviewer:ada`. */
export function actorOf(who: Identity): string {
  return `${who.role}:${who.user}`;
}

/** The user that an actor names, if they acted as a person. */
export function personIn(actor: string): string | undefined {
  return /^(?:reviewer|admin):(.+)/.exec(actor)?.[1];
}

export const DEFAULT_ORG = 'default';
