import { z } from 'zod';
import { MemoryHealth } from '../measures/memory-health.js';
import { Memory } from '../memory/memory.js';
import { Counts } from '../playbooks.js';
import type { Endpoint } from './endpoint.js';

export const DASHBOARD_PATH = '/dashboard';

export const SignIn = z.object({
  code: z.string().describe('Works once, at `/dashboard/#code=…`'),
  expiresAt: z.string(),
});
export type SignIn = z.infer<typeof SignIn>;

export const Waiting = z.object({ proposals: z.int(), contradictions: z.int(), tasks: z.int() });
export type Waiting = z.infer<typeof Waiting>;

export const Overview = MemoryHealth.pick({ days: true, growth: true, hitRate: true }).extend({
  tasks: Counts.describe('By status'),
  memories: Counts.describe('By status'),
  problems: z.int().describe('How many things are failing now'),
});
export type Overview = z.infer<typeof Overview>;

export const FirstSteps = z.object({
  connected: z.boolean().describe('An agent has started a task'),
  scanned: z.boolean(),
  imported: z.boolean(),
  approved: z.boolean().describe('A proposal has become a rule'),
  shared: z.boolean().describe('A shared repository is connected'),
});
export type FirstSteps = z.infer<typeof FirstSteps>;

export const ScopeSize = z.object({ scope: z.string(), memories: z.int() });
export type ScopeSize = z.infer<typeof ScopeSize>;

/** Its memory is as it is now. */
export const TaskDelivery = z.object({
  memory: Memory,
  channel: z.string().describe('`context`, `failure` or `search`'),
  why: z.string(),
  createdAt: z.string(),
});
export type TaskDelivery = z.infer<typeof TaskDelivery>;

export const dashboardEndpoints = {
  createSignIn: {
    method: 'POST',
    path: '/sign-ins',
    role: 'reviewer',
    summary: 'A code that signs a browser in to the dashboard',
    input: z.object({}),
    reply: SignIn,
  },
  getChanges: {
    method: 'GET',
    path: '/changes',
    role: 'reviewer',
    summary: "A stamp that differs once the organisation's data, or the server's health, has changed",
    input: z.object({}),
    reply: z.object({ stamp: z.string() }),
  },
  getOverview: {
    method: 'GET',
    path: '/overview',
    role: 'agent',
    summary: 'The counts of the first page, which cost the same in a store of any size',
    input: z.object({}),
    reply: z.object({ overview: Overview }),
  },
  getWaiting: {
    method: 'GET',
    path: '/waiting',
    role: 'agent',
    summary: 'How much waits for a person',
    input: z.object({}),
    reply: z.object({ waiting: Waiting }),
  },
  getFirstSteps: {
    method: 'GET',
    path: '/first-steps',
    role: 'agent',
    summary: 'Which steps of getting started are done',
    input: z.object({}),
    reply: z.object({ firstSteps: FirstSteps }),
  },
  listScopes: {
    method: 'GET',
    path: '/scopes',
    role: 'agent',
    summary: 'The scopes that you may use, with how many memories each delivers',
    input: z.object({}),
    reply: z.object({ scopes: z.array(ScopeSize) }),
  },
  listDeliveries: {
    method: 'GET',
    path: '/tasks/:id/deliveries',
    role: 'agent',
    summary: 'The memories that a task was given, each with when and why it first was',
    input: z.object({}),
    reply: z.object({ deliveries: z.array(TaskDelivery) }),
  },
} as const satisfies Record<string, Endpoint>;
