import type { Notices } from '../../base/notices.ts';
import { plural } from '../../base/text.ts';
import type { Definitions } from './definitions.ts';
import { parseExpression } from './expressions.ts';
import { DANGLING } from './groups.ts';
import { ownPath } from './paths.ts';
import type { ContentRow, ContentRows } from './rows.ts';
import { entriesOf } from './spawns.ts';

const always = (): boolean => true;

/** Content that is loaded and kept, but that the simulation does not act on. */
const NOT_SIMULATED: [table: string, applies: (row: ContentRow) => boolean, effect: string][] = [
  ['creature_movement', (row) => row.number('wander_distance', 'path_id') > 0, 'nobody roams at a point'],
  [
    'creature_movement',
    (row) => row.spells('script_id') && row.number('script_id') > 0,
    "VMaNGOS's scripts do not run",
  ],
  ['creature_groups_entry_limit', always, 'entries are drawn without limits'],
  ['pool_pool', always, 'pools within pools all spawn'],
  ['creature_ai_scripts', always, 'EventAI rows do not run'],
  ['creature_ai_events', always, 'EventAI rows do not run'],
];
const RULES_DIFFER = 'Content that behaves differently under "documented" and "server" rules';

/** Tells the user where the run will differ from a server's, or from what the content seems to intend. */
export function noteGaps(rows: ContentRows, definitions: Definitions, notices: Notices): void {
  for (const [table, applies, effect] of NOT_SIMULATED) {
    const affected = rows.table(table).filter(applies);
    if (affected.length === 0) continue;
    const text = `${plural(affected.length, 'row')} of ${table}: ${effect}`;
    notices.add('unsupported', 'Content that is not simulated', text, affected[0].place);
  }
  noteGroupGaps(rows, definitions, notices);
  noteSpawnGaps(rows, definitions, notices);
}

function noteGroupGaps(
  rows: ContentRows,
  { groups, conditions, expressions, paths }: Definitions,
  notices: Notices,
): void {
  for (const { id, conditionId, expressionId, formation, source } of groups.values()) {
    const [kind, wanted, known] =
      conditionId === 0 ? ['expression', expressionId, expressions] : ['condition', conditionId, conditions];
    if (wanted !== 0 && !known.has(wanted)) {
      const title =
        'Conditions and expressions that no input defines; true unless the scenario assumes otherwise';
      notices.add('assumed', title, `group ${id} names ${kind} ${wanted}`, rows.find(source)?.place);
    }
    const expression = conditionId === 0 && expressions.get(expressionId);
    if (expression && parseExpression(expression.text('Expression')).clauses.length > 2) {
      notices.add(
        'warning',
        RULES_DIFFER,
        `group ${id}: the server ignores its expression's third clause`,
        expression.place,
      );
    }
    if (!formation) continue;
    const place = rows.find(formation.source)?.place;
    if (formation.movement !== 'stand' && formation.movement !== 'wander' && !paths.has(formation.pathId)) {
      notices.add(
        'warning',
        DANGLING,
        `group ${id} stands still without ${formation.pathId || "its leader's waypoints"}`,
        place,
      );
    }
    if (formation.movement === 'spline' && formation.shape !== 'fixed offsets') {
      notices.add(
        'warning',
        RULES_DIFFER,
        `group ${id}: the server leaves a formation with MovementType 3 standing`,
        place,
      );
    }
    if (formation.keepCompact) {
      notices.add(
        'warning',
        RULES_DIFFER,
        `group ${id}: the server's keep-compact option breaks the layout`,
        place,
      );
    }
  }
}

function noteSpawnGaps(
  rows: ContentRows,
  { spawns, groupOf, templates, paths }: Definitions,
  notices: Notices,
): void {
  for (const spawn of spawns.values()) {
    const { id, guid, movement, source } = spawn;
    const note = (text: string): void => notices.add('warning', DANGLING, text, rows.find(source)?.place);
    const [group, entries] = [groupOf.get(id), entriesOf(spawn)];
    if (entries.length === 0 && !group)
      note(`guid ${guid} has id 0 and nothing to choose an entry from, so it does not spawn`);
    const isLed = group?.formation && group.members.some((member) => member.id === id && member.slot >= 0);
    if (
      movement !== 'stand' &&
      movement !== 'wander' &&
      !isLed &&
      ![0, ...entries].some((entry) => ownPath(paths, guid, entry))
    ) {
      note(`guid ${guid} should follow waypoints, and stands still without them`);
    }
  }
  for (const { entry, scriptName, source = '' } of templates.values()) {
    if (!scriptName) continue;
    notices.add(
      'unsupported',
      'C++ scripts, not simulated',
      `entry ${entry}: ${scriptName}`,
      rows.find(source)?.place,
    );
  }
}
