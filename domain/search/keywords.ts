/** BM25's settings. A memory is short, so each of its terms counts once, and its length says little. */
export const BM25 = { k1: 1.2, b: 0.4 };
export const MOST_QUERY_TERMS = 64;
/** About this many documents are scored for a query, however many there are. */
export const MOST_SCORED = 1_000;

/** That all five memories of a new project share a word does not make it a common one. */
const UNSEEN_DOCUMENTS = 20;

export interface CorpusCounts {
  documents: number;
  /** Over all its documents. */
  terms: number;
  /** How many documents hold each term of the query. */
  holders: Map<string, number>;
}

export interface KeywordPlan {
  /** Those that some document holds, rarest first. */
  terms: string[];
  /** Each term's share of the query's IDF, in which the terms that no document holds count too. */
  weights: number[];
  meanLength: number;
  /** The documents worth scoring hold any, or all, of the terms in one of these. */
  probes: { needs: 'any' | 'all'; terms: string[] }[];
}

export function planKeywords(query: string[], corpus: CorpusCounts): KeywordPlan {
  const holders = (term: string): number => corpus.holders.get(term) ?? 0;
  const idf = (term: string): number => {
    const count = Math.max(holders(term), 1);
    return Math.log(1 + (Math.max(corpus.documents - count, 0) + UNSEEN_DOCUMENTS) / (count + 0.5));
  };
  const total = query.reduce((sum, term) => sum + idf(term), 0);
  const terms = query.filter((term) => holders(term) > 0).sort((a, b) => holders(a) - holders(b));
  return {
    terms,
    weights: terms.map((term) => idf(term) / total),
    meanLength: corpus.terms / corpus.documents || 1,
    probes: probesFor(terms, corpus.documents <= MOST_SCORED ? () => 0 : holders),
  };
}

/** A document that lacks all of the rarest terms cannot score well. Where none is rare, it takes two together. */
function probesFor(terms: string[], holders: (term: string) => number): KeywordPlan['probes'] {
  let reached = 0;
  const rare = terms.filter((term) => {
    reached += holders(term);
    return reached <= MOST_SCORED;
  });
  const common = terms.slice(rare.length);
  const probes: KeywordPlan['probes'] = [
    { needs: 'any', terms: rare },
    { needs: 'all', terms: common.length > 1 ? common.slice(0, 2) : [] },
    { needs: 'all', terms: rare.length > 0 ? [] : common.slice(0, 1) },
  ];
  return probes.filter((probe) => probe.terms.length > 0);
}
