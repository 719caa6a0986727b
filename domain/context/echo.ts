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

/** A key as its entry's heading spells it: `App Config hierarchy` is `app-config-hierarchy`. */
export function entryKey(text: string): string {
  const folded = text.toLowerCase().normalize('NFC');
  return folded.replace(/[^\p{L}\p{M}\p{Nd}._+]+/gu, '-').replace(/^[-.]+|[-.]+$/g, '');
}
