import type { CheckResult, Finding } from '../base/findings.ts';
import { type Fault, Notices } from '../base/notices.ts';
import { compareText } from '../base/text.ts';
import type { FileReport } from '../content/sql/session.ts';
import type { Database } from '../content/tables/database.ts';
import { readDefinitions } from '../content/world/definitions.ts';
import { extractAll } from '../content/world/extract.ts';
import { noteGaps } from '../content/world/gaps.ts';
import { ContentRows } from '../content/world/rows.ts';
import type { Setup } from '../sim/setup.ts';
import { lintAi } from './ai.ts';
import { lintGround } from './ground.ts';
import { lintGroups } from './groups.ts';
import { Linter } from './linter.ts';
import { lintReferences } from './references.ts';
import { LINT_RULES, type LintRule } from './rules.ts';
import { lintSpawns } from './spawns.ts';

const byPlace = (a: Fault, b: Fault): number =>
  compareText(a.file ?? '', b.file ?? '') || (a.line ?? 0) - (b.line ?? 0);

/** In order of file and line. */
export const asFindings = (faults: Fault[]): Finding[] =>
  [...faults].sort(byPlace).map((fault) => ({ ...fault, severity: LINT_RULES[fault.rule as LintRule][0] }));

/** `onGround` is one of the rows' maps, set up on its ground. */
export function lintRows(rows: ContentRows, onGround?: Pick<Setup, 'ground' | 'definitions'>): CheckResult {
  const notices = new Notices();
  const entries = rows.table('creature_template').map((row) => row.number('entry'));
  const lint = new Linter(rows, readDefinitions(rows, entries, notices));
  noteGaps(rows, lint.definitions, { spells: {}, factions: {}, scripts: {} }, notices);
  for (const check of [lintGroups, lintSpawns, lintReferences, lintAi]) check(lint);
  if (onGround?.ground) lintGround(lint, onGround.ground, onGround.definitions);
  else lint.skip('Walls and heights', 'no ground was given');

  const isPatchAlone = rows.table('creature').length === 0;
  const read = notices.faults.filter(({ rule }) => !isPatchAlone || rule !== 'unknown-reference');
  if (read.length < notices.faults.length)
    lint.skip('References to spawns and groups', 'no input has the world that they are in');
  return { findings: asFindings([...read, ...lint.faults]), unchecked: lint.unchecked };
}

/** Checks every map at once. */
export function lintContent(
  database: Database,
  reports: FileReport[],
  onGround?: Pick<Setup, 'ground' | 'definitions'>,
): CheckResult {
  const { findings, unchecked } = lintRows(new ContentRows(extractAll(database)), onGround);
  const failures = reports.flatMap(({ file, failed }) =>
    failed.map(({ line, reason }) => ({ rule: 'statement-failed', message: reason, ids: [], file, line })),
  );
  return { findings: asFindings([...failures, ...findings]), unchecked };
}
