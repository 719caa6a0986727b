import { entryKey } from '../sharing/entry.js';

interface Said {
  key: string | null;
  text: string;
  sourceType: string;
}

/** Whether `pulled` is what this installation exported as `own`, come back from the shared repository. */
export function isEchoOf(pulled: Said, own: Said): boolean {
  if (pulled.sourceType !== 'shared' || own.sourceType === 'shared' || pulled.text !== own.text) return false;
  if (!pulled.key || !own.key) return true;
  // The same value under another key is another fact.
  return [pulled.key, pulled.key.replace(/^[^:]*:/, '')].map(entryKey).includes(entryKey(own.key));
}
