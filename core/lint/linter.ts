import type { RuleTable, Unchecked } from '../base/findings.ts';
import type { RowRef } from '../base/ids.ts';
import type { Fault } from '../base/notices.ts';
import type { Definitions } from '../content/map/definitions.ts';
import { Haunts } from '../content/map/haunts.ts';
import type { ContentRow, ContentRows } from '../content/rows/rows.ts';
import type { ReadingRule } from '../content/world/faults.ts';
import type { Setup } from '../sim/setup.ts';

/** A check of content, with the rules that it reports. */
export interface LintCheck {
  rules: RuleTable;
  run(lint: Linter): void;
}

/** What every check is given: the content, and somewhere to say what it finds. */
export class Linter<Rule extends string = string> {
  readonly faults: Fault[] = [];
  readonly unchecked: Unchecked[] = [];
  readonly haunts: Haunts;

  constructor(
    readonly rows: ContentRows,
    readonly definitions: Definitions,
    /** One of the rows' maps, set up on its ground. */
    readonly onGround?: Pick<Setup, 'ground' | 'definitions'>,
  ) {
    this.haunts = new Haunts(rows, definitions);
  }

  report(
    rule: Rule | ReadingRule,
    source: ContentRow | RowRef,
    ids: number[],
    message: string,
    more?: Pick<Fault, 'severity'>,
  ): void {
    const row = typeof source === 'string' ? this.rows.find(source) : source;
    this.faults.push({ rule, message, ids, source: row?.ref, ...row?.place, ...more });
  }

  skip(what: string, reason: string): void {
    this.unchecked.push({ what, reason });
  }
}
