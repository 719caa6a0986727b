import type { Citation, Memory } from '../memory/memory.js';
import { isPersonal } from '../scopes.js';
import { REDACTED, redact } from '../text/redact.js';
import { SharedKind } from './entry.js';

export interface Obstacle {
  reason: 'preference' | 'personal' | 'kind' | 'secret' | 'unproven' | 'uncited';
  message: string;
}

/** Accounts that images and CI systems make, which are nobody's. */
const MACHINE_USERS = 'user|runner|node|ubuntu|app|vscode|jenkins|circleci|ec2-user|linuxbrew|shared|public';

const PERSONAL_DATA: Record<string, (text: string) => boolean> = {
  'an e-mail address': (text) => redact(text).includes('[email]'),
  'a phone number': (text) =>
    /(?<![\w.+-])(?:\+\d{1,3}(?:[ .-]?\(?\d\)?){8,12}|(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4})(?![\w-]|\.\d)/.test(
      text,
    ),
  'a social security number': (text) => /(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])/.test(text),
  'a card number': (text) =>
    text.match(/(?<![\w.-])[3-6]\d{3}(?:[ -]?\d){11,12}(?![\w-])/g)?.some(passesLuhn) ?? false,
  'a bank account number': (text) => /\b[A-Z]{2}\d\d ?[A-Z\d]{4}(?: ?\d{4}){2,6}/.test(text),
  "the path of someone's home folder": (text) =>
    new RegExp(
      `(?:(?<![\\w.])/(?:home|Users)/|[A-Za-z]:\\\\+Users\\\\+)(?!(?:${MACHINE_USERS})\\b)\\p{L}`,
      'iu',
    ).test(text),
};

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
  const sum = digits.reduce(
    (total, digit, index) => total + (index % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)),
    0,
  );
  return sum % 10 === 0;
}

/** What a reviewer can look up. Who said it is no citation, and stays here. */
export function publicCitations({ citations }: Memory): Citation[] {
  return citations.filter(({ type }) => ['file', 'issue', 'task', 'commit'].includes(type));
}

/** All that keeps a memory from being published under `subject`. */
export function obstaclesToSharing(memory: Memory, subject: string): Obstacle[] {
  const { id, kind, status, text, title, tags, paths, operations, stages } = memory;
  const citations = publicCitations(memory);
  const published = [
    subject,
    title,
    text,
    ...tags,
    ...paths,
    ...operations,
    ...stages,
    ...citations.map(({ ref }) => ref),
  ].join('\n');
  const obstacles: Obstacle[] = [];
  const add = (reason: Obstacle['reason'], message: string): void => void obstacles.push({ reason, message });

  if (kind === 'preference') add('preference', 'It is a preference, which stays with its user.');
  else if (isPersonal(memory.scope)) add('personal', 'It is in your personal scope.');
  else if (!SharedKind.safeParse(kind).success)
    add('kind', `It is a ${kind}; only insights, facts and procedures are shared.`);
  // A secret was redacted on its way in, but the words around it still say what it opens.
  if (redact(published).includes(REDACTED))
    add('secret', 'It holds a secret, or the mark of one that was redacted.');
  for (const [what, isIn] of Object.entries(PERSONAL_DATA))
    if (isIn(published)) add('personal', `It holds ${what}.`);
  if (status !== 'proven' && status !== 'enforced') add('unproven', `Its status is ${status}, not proven.`);
  else if (memory.contested) add('unproven', 'It is contested.');
  if (citations.length === 0)
    add('uncited', `It has no citation. Add one with \`lessonloop cite ${id} FILE:LINE\`.`);
  return obstacles;
}
