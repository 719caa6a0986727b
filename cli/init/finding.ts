import { invocation } from '../output.js';

export interface Finding {
  part: string;
  state: 'ok' | 'note' | 'broken';
  message: string;
  mend?: string;
}

export const ok = (part: string, message: string): Finding => ({ part, state: 'ok', message });
export const note = (part: string, message: string, mend: string): Finding => ({
  part,
  state: 'note',
  message,
  mend,
});
export const broken = (part: string, message: string, mend: string): Finding => ({
  part,
  state: 'broken',
  message,
  mend,
});
export const run = (words: string): string => `Run \`${invocation()} ${words}\`.`;
