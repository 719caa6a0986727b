export interface Document {
  id: string;
  text: string;
}

/** A system under test. Each set of documents is kept apart from the others. */
export interface Contender {
  store(set: string, documents: Document[]): Promise<void>;
  /** For each result in order, the documents that it stands for: several where they were merged. */
  search(set: string, query: string, limit: number): Promise<string[][]>;
}
