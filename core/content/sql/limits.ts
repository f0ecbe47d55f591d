/** A few lines of SQL can ask for any amount of work. docs/limits.md lists these. */
export const SQL_LIMITS = {
  rowsVisitedByStatement: 50_000_000,
  rowsFoundByQuery: 2_000_000,
  /** Counted over all inputs, since each `INSERT … SELECT` can double a table. */
  rowsCopied: 2_000_000,
  computedTextLength: 100_000,
  patternLength: 1000,
  /** Of a value that BETWEEN, CASE or IN tests several times. Nesting those would double it again and again. */
  partsOfRepeatedValue: 2000,
};
