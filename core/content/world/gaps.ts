import type { Notices } from '../../base/notices.ts';
import { plural } from '../../base/text.ts';
import { type Definitions, ownPath } from './definitions.ts';
import { DANGLING } from './groups.ts';
import type { ContentRow, ContentRows } from './rows.ts';

const always = (): boolean => true;

/** Content that is loaded and kept, but that the simulation does not act on. */
const NOT_SIMULATED: [table: string, applies: (row: ContentRow) => boolean, effect: string][] = [
  ['gameobject', always, 'gameobjects do not spawn'],
  ['creature', (row) => row.number('id2') > 0, 'id2 to id5 are not drawn from'],
  ['creature_linking', always, 'linked creatures act alone'],
  ['creature_linking_template', always, 'linked creatures act alone'],
  ['creature_groups', always, 'members act alone'],
  ['pool_creature', always, 'every pooled creature spawns'],
  ['pool_creature_template', always, 'every pooled creature spawns'],
  ['spawn_group', (row) => row.number('WorldStateExpression') > 0, 'worldstate expressions count as true'],
  ['spawn_group', (row) => (row.number('Flags') & 16) !== 0, 'formations are not mirrored on the way back'],
  ['spawn_group_squad', always, 'squads are not drawn'],
  ['dbscripts_on_creature_movement', always, 'waypoint scripts do not run'],
  ['creature_ai_scripts', always, 'EventAI rows do not run'],
  ['creature_ai_events', always, 'EventAI rows do not run'],
];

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
  { groups, conditions, paths }: Definitions,
  notices: Notices,
): void {
  for (const { id, conditionId, formation, source } of groups.values()) {
    if (conditionId !== 0 && !conditions.has(conditionId)) {
      const title = 'Conditions that no input defines, taken as true';
      notices.add('assumed', title, `group ${id} names condition ${conditionId}`, rows.find(source)?.place);
    }
    if (!formation) continue;
    const place = rows.find(formation.source)?.place;
    if (formation.movement !== 'stand' && formation.movement !== 'wander' && !paths.has(formation.pathId)) {
      notices.add(
        'warning',
        DANGLING,
        `group ${id} names ${formation.pathId}, and stands still without it`,
        place,
      );
    }
    const title = 'Content that behaves differently under "documented" and "server" rules';
    if (formation.movement === 'spline') {
      notices.add(
        'warning',
        title,
        `group ${id}: the server leaves a formation with MovementType 3 standing`,
        place,
      );
    }
    if (formation.keepCompact) {
      notices.add('warning', title, `group ${id}: the server's keep-compact option breaks the layout`, place);
    }
  }
}

function noteSpawnGaps(rows: ContentRows, definitions: Definitions, notices: Notices): void {
  const { spawns, groups, templates } = definitions;
  const led = new Set<number>();
  const grouped = new Set<number>();
  for (const { members, formation } of groups.values()) {
    for (const { guid, slot } of members) {
      grouped.add(guid);
      if (formation && slot >= 0) led.add(guid);
    }
  }
  for (const { guid, entry, entryChoices, movement, source } of spawns.values()) {
    const note = (text: string): void => notices.add('warning', DANGLING, text, rows.find(source)?.place);
    if (entry === 0 && entryChoices.length === 0 && !grouped.has(guid)) {
      note(`guid ${guid} has id 0 and nothing to choose an entry from, so it does not spawn`);
    }
    const needsPath = movement !== 'stand' && movement !== 'wander' && !led.has(guid);
    const entries = [entry, ...entryChoices.map((choice) => choice.entry)];
    if (needsPath && !entries.some((each) => ownPath(definitions, guid, each))) {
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
