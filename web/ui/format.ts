import { DAY, HOUR, MINUTE } from '../../domain/time.js';

export { plural } from '../../domain/text/clip.js';

export const NOTHING = '–';

export const count = (value: number): string => value.toLocaleString('en');

export const compact = (value: number): string =>
  value.toLocaleString(
    'en',
    Math.abs(value) < 100 ? { maximumFractionDigits: 2 } : { notation: 'compact', maximumFractionDigits: 1 },
  );

export const percent = (share: number | null): string =>
  share === null ? NOTHING : share.toLocaleString('en', { style: 'percent' });

export const shareOf = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const dollars = (amount: number | null): string =>
  amount ? amount.toLocaleString('en', { style: 'currency', currency: 'USD' }) : NOTHING;

/** `needs-human` and `tasksRead` as words. */
export function words(name: string): string {
  const spaced = name.replace(/-/g, ' ').replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** Past this, a date says more than a distance. */
const RECENT = 30 * DAY;

export function when(iso: string): string {
  const ahead = Date.parse(iso) - Date.now();
  const distance = Math.abs(ahead);
  if (distance > RECENT) return new Date(iso).toLocaleDateString('en', { dateStyle: 'medium' });
  if (distance < MINUTE) return 'just now';
  const [unit, size] = distance < HOUR ? ['m', MINUTE] : distance < DAY ? ['h', HOUR] : ['d', DAY];
  const amount = `${Math.round(distance / size)}${unit}`;
  return ahead > 0 ? `in ${amount}` : `${amount} ago`;
}

/** The dashboard's page for one thing. */
export function pageOf(
  section: 'learnings' | 'memories' | 'projects' | 'proposals' | 'tasks',
  id: string,
): string {
  return `/${section}/${encodeURIComponent(id)}`;
}

export const memoriesIn = (scope: string): string => `/memories?scope=${encodeURIComponent(scope)}`;

/** The entries of a field that takes several, separated by commas outside a glob's braces. */
export const listed = (text: string): string[] =>
  text
    .split(/,(?![^{]*\})/)
    .map((entry) => entry.trim())
    .filter(Boolean);
