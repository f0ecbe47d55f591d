import type { CheckResult, Finding } from '../base/findings.ts';
import { type Fault, Notices } from '../base/notices.ts';
import { compareText } from '../base/text.ts';
import { readDefinitions } from '../content/map/definitions.ts';
import { extractAll } from '../content/map/extract.ts';
import { noteGaps } from '../content/map/gaps.ts';
import { ContentRows } from '../content/rows/rows.ts';
import type { Database } from '../content/sql/database.ts';
import type { FileReport } from '../content/sql/session.ts';
import { Linter } from './linter.ts';
import { LINT_CHECKS, LINT_RULES } from './registry.ts';

const byPlace = (a: Fault, b: Fault): number =>
  compareText(a.file ?? '', b.file ?? '') || (a.line ?? 0) - (b.line ?? 0);

/** In order of file and line. */
export const asFindings = (faults: Fault[]): Finding[] =>
  [...faults].sort(byPlace).map((fault) => ({ severity: LINT_RULES[fault.rule][0], ...fault }));

export function lintRows(rows: ContentRows, onGround?: Linter['onGround']): CheckResult {
  const notices = new Notices();
  const entries = rows.table('creature_template').map((row) => row.number('entry'));
  const lint = new Linter(rows, readDefinitions(rows, entries, notices), onGround);
  noteGaps(rows, lint.definitions, { spells: {}, factions: {}, scripts: {} }, notices);
  for (const { run } of LINT_CHECKS) run(lint);

  const isPatchAlone = rows.table('creature').length === 0;
  const read = notices.faults.filter(({ rule }) => !isPatchAlone || rule !== 'unknown-reference');
  if (read.length < notices.faults.length)
    lint.skip('References to spawns and groups', 'no input has the world that they are in');
  return { findings: asFindings([...read, ...lint.faults]), unchecked: lint.unchecked };
}

export const failuresIn = (reports: FileReport[]): Fault[] =>
  reports.flatMap(({ file, failed }) =>
    failed.map(({ line, reason }) => ({ rule: 'statement-failed', message: reason, ids: [], file, line })),
  );

/** Checks every map at once. */
export function lintContent(
  database: Database,
  reports: FileReport[],
  onGround?: Linter['onGround'],
): CheckResult {
  const { findings, unchecked } = lintRows(new ContentRows(extractAll(database)), onGround);
  return { findings: asFindings([...failuresIn(reports), ...findings]), unchecked };
}
