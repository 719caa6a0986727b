/** From here on, two rules in one step say the same thing. The figure belongs to `trigramSimilarity` alone. */
export const NEAR_DUPLICATE_SIMILARITY = 0.72;

function trigrams(text: string): Set<string> {
  const plain = text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[`*_>~[\]]|(?<!\w)#/g, ' ')
    .replace(/\s+/g, ' ');
  const characters = [...`  ${plain.trim()} `];
  return new Set(characters.slice(2).map((_, i) => characters.slice(i, i + 3).join('')));
}

/** Jaccard similarity of trigrams over the whole string. `pg_trgm` works per word, and equates C++ and C#. */
export function trigramSimilarity(a: string, b: string): number {
  const [left, right] = [trigrams(a), trigrams(b)];
  const shared = [...left].filter((trigram) => right.has(trigram)).length;
  return shared / (left.size + right.size - shared);
}

export function nearDuplicateOf<T extends { text: string }>(
  text: string,
  others: T[],
): { existing: T; similarity: number } | undefined {
  return others
    .map((existing) => ({ existing, similarity: trigramSimilarity(text, existing.text) }))
    .filter(({ similarity }) => similarity >= NEAR_DUPLICATE_SIMILARITY)
    .sort((a, b) => b.similarity - a.similarity)[0];
}
