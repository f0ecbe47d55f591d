// What is found wrong while content is read. A run shows it as notices, and `check` as findings.
import type { Notices } from '../../base/notices.ts';
import type { ContentRow } from '../rows/rows.ts';

const DANGLING = 'References to rows that no input has; they may be defined in another file';
const DROPPED = 'Rows that the server drops when it loads them';
const RULES_DIFFER = 'Content that behaves differently under "documented" and "server" rules';

const NOTICE_TITLES = {
  'unknown-reference': DANGLING,
  'missing-path': DANGLING,
  'no-entry': DANGLING,
  'group-dropped': DROPPED,
  'member-dropped': DROPPED,
  'formation-dropped': DROPPED,
  'link-dropped': DROPPED,
  'pool-cycle': DROPPED,
  'link-never-fires': RULES_DIFFER,
  'server-quirk': RULES_DIFFER,
  'outside-map': 'Spawns skipped because they lie outside the map',
  'unknown-movement-type': 'Unknown movement types, which stand still',
  'point-zero': 'Paths dropped because they have a point 0',
};
export type ReadingRule = keyof typeof NOTICE_TITLES;

/** `ids` are the guids, groups or entries concerned. */
export function noteFault(
  notices: Notices,
  rule: ReadingRule,
  row: ContentRow | undefined,
  ids: number[],
  message: string,
): void {
  notices.add('warning', NOTICE_TITLES[rule], message, row?.place);
  notices.faults.push({ rule, message, ids, source: row?.ref, ...row?.place });
}
