/** Texts with nothing in common, to learn what a model's cosine is for no likeness at all. */
export const UNRELATED_TEXTS = [
  'The build fails when the cache is stale.',
  'Simmer the lentils for twenty minutes.',
  'Who won the regatta last summer?',
  'Invoices are payable within thirty days.',
  'Glaciers carve valleys over millennia.',
];

export function dot(a: number[], b: number[]): number {
  return a.reduce((sum, value, i) => sum + value * (b[i] ?? 0), 0);
}

export function unitVector(vector: number[]): number[] {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

/** The mean cosine among unit vectors. */
export function baselineOf(vectors: number[][]): number {
  const cosines = vectors.flatMap((a, i) => vectors.slice(i + 1).map((b) => dot(a, b)));
  return Math.max(0, cosines.reduce((sum, cosine) => sum + cosine, 0) / cosines.length);
}

/** A cosine on a scale that all models share: 0 for unrelated texts, 1 for the same. */
export function likenessOf(cosine: number, baseline: number): number {
  return baseline < 1 ? Math.max(0, (cosine - baseline) / (1 - baseline)) : 0;
}

/** In pgvector's binary form, for a parameter that is cast to `vector`. PGlite takes most of a millisecond to parse the text. */
export function vectorBytes(vector: number[]): Uint8Array {
  const bytes = new DataView(new ArrayBuffer(4 + 4 * vector.length));
  bytes.setUint16(0, vector.length);
  for (const [i, value] of vector.entries()) bytes.setFloat32(4 + 4 * i, value);
  return new Uint8Array(bytes.buffer);
}

/** For a list of vectors. Postgres keeps single precision, so further digits would only be parsed and dropped. */
export const vectorText = (vector: number[]): string => `[${vector.map((value) => value.toFixed(7))}]`;
