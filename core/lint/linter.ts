import type { RowRef } from '../base/events.ts';
import type { Unchecked } from '../base/findings.ts';
import type { Fault } from '../base/notices.ts';
import type { Definitions } from '../content/world/definitions.ts';
import type { ContentRow, ContentRows } from '../content/world/rows.ts';
import type { LintRule } from './rules.ts';

/** What every check is given: the content, and somewhere to say what it finds. */
export class Linter {
  readonly faults: Fault[] = [];
  readonly unchecked: Unchecked[] = [];

  constructor(
    readonly rows: ContentRows,
    readonly definitions: Definitions,
  ) {}

  report(rule: LintRule, source: ContentRow | RowRef, ids: number[], message: string): void {
    const row = typeof source === 'string' ? this.rows.find(source) : source;
    this.faults.push({ rule, message, ids, source: row?.ref, ...row?.place });
  }

  skip(what: string, reason: string): void {
    this.unchecked.push({ what, reason });
  }
}
