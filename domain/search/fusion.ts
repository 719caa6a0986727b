/** How a document compares with a query. */
export interface Comparison {
  id: string;
  /** BM25, as a share of what a document of average length with every term of the query would score. */
  keyword: number;
  sharedTerms: number;
  /** Absent where the query or the document has no vector. */
  likeness?: number;
}

export interface Match {
  id: string;
  score: number;
  /** It would be an answer even if nothing else matched. */
  clear: boolean;
  /** It is worth saying although no one asked. */
  strong: boolean;
}

/** Both scales are absolute, so a weighted sum keeps how good a match is, which fusing ranks would lose. */
const MEANING_WEIGHT = 0.4;
const CLEAR = { score: 0.25, likeness: 0.35, sharedTerms: 5 };
/** Shared words may be chance, so the meaning must agree. Where that is unknown, one word is not enough. */
const STRONG = { score: 0.4, sharedTerms: 2, likeness: 0.3 };
/** Beside a clear match, weaker ones down to this score are worth seeing. */
const WEAKEST = 0.15;

function judge({ id, keyword, sharedTerms, likeness }: Comparison): Match {
  if (likeness === undefined)
    return {
      id,
      score: keyword,
      clear: keyword >= CLEAR.score || sharedTerms >= CLEAR.sharedTerms,
      strong: keyword >= STRONG.score && sharedTerms >= STRONG.sharedTerms,
    };
  const score = (1 - MEANING_WEIGHT) * keyword + MEANING_WEIGHT * likeness;
  return {
    id,
    score,
    clear: score >= CLEAR.score || likeness >= CLEAR.likeness,
    strong: score >= STRONG.score && likeness >= STRONG.likeness,
  };
}

/** Best first, without those that match only by chance. */
export function fuse(comparisons: Comparison[]): Match[] {
  return [...new Map(comparisons.map((comparison) => [comparison.id, judge(comparison)])).values()]
    .filter(({ clear, score }) => clear || score >= WEAKEST)
    .sort((a, b) => b.score - a.score || a.id.localeCompare(b.id));
}

/** With no clear match, the query is about something else, and the nearest are junk. */
export function unlessUnrelated(matches: Match[]): Match[] {
  return matches.some(({ clear }) => clear) ? matches : [];
}
