// The generated client looks for its columns' types in a global namespace.
export * from './closed-sets.js';
export as namespace ClosedSets;
