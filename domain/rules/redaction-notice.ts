/** The marks that redaction leaves, and what each stands for. */
const MARKS = {
  '[email]': 'an e-mail address',
  '[phone]': 'a phone number',
  '[card]': 'a card number',
  '[account]': 'a bank account',
  '[redacted]': 'a secret',
};

/** Tells a reviewer that a rule lacks some of the words that it was written with. */
export function redactionNotice(text: string): string | null {
  const found = Object.entries(MARKS).filter(([mark]) => text.includes(mark));
  if (found.length === 0) return null;
  const marks = found.map(([mark, what]) => `${mark} in place of ${what}`).join(', and ');
  return `Agents get ${marks}, since secrets and personal data are never stored. If they need it, say where to find it.`;
}
