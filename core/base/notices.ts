import type { Place } from './errors.ts';
import type { Finding } from './findings.ts';

/**
 * `error`: part of the input could not be used. `warning`: it was used, but looks wrong.
 * `assumed`: Spoor filled a gap. `unsupported`: Spoor does not simulate it.
 */
export type NoticeLevel = 'error' | 'warning' | 'assumed' | 'unsupported';

/** Something the user should know about their input. Cases of one kind are folded under one title. */
export interface Notice {
  level: NoticeLevel;
  title: string;
  count: number;
  /** The first cases; `count` has them all. */
  cases: { text: string; place?: Place }[];
}

/** A mistake in content. Its rule decides how severe it is. */
export type Fault = Omit<Finding, 'severity'>;

const MAX_CASES_KEPT = 200;
const LEVEL_ORDER: NoticeLevel[] = ['error', 'warning', 'unsupported', 'assumed'];

export class Notices {
  /** Unlike a notice's cases, all of these are kept. */
  readonly faults: Fault[] = [];
  private readonly byTitle = new Map<string, Notice>();

  add(level: NoticeLevel, title: string, text: string, place?: Place): void {
    const notice = this.byTitle.get(title) ?? { level, title, count: 0, cases: [] };
    this.byTitle.set(title, notice);
    notice.count++;
    if (notice.cases.length < MAX_CASES_KEPT) notice.cases.push({ text, place });
  }

  /** Most serious first. */
  list(): Notice[] {
    return [...this.byTitle.values()].sort(
      (a, b) => LEVEL_ORDER.indexOf(a.level) - LEVEL_ORDER.indexOf(b.level),
    );
  }
}
