import { groupBy } from '../../base/collections.ts';
import type { RowRef } from '../../base/events.ts';
import type { Notices } from '../../base/notices.ts';
import type { ContentRow, ContentRows } from './rows.ts';

export interface Template {
  entry: number;
  /** From the template, else from SQL comments. Never hashed. */
  name: string | undefined;
  /** Undefined when no input has the row and every value is a fallback. */
  source: RowRef | undefined;
  dialect: 'cmangos' | 'vmangos' | 'zero' | 'unknown';
  /** Yards a second. */
  walkSpeed: number;
  runSpeed: number;
  aiName: string;
  scriptName: string;
  guard: boolean;
  critter: boolean;
}

const BASE_WALK_SPEED = 2.5;
const BASE_RUN_SPEED = 7;
const FALLBACK_RUN_MULTIPLIER = 1.14286;
const GUARD_FLAG = 0x400;
const CRITTER_TYPE = 8;

function dialectOf(row: ContentRow): Template['dialect'] {
  const spellsAny = (columns: string): boolean => columns.split(' ').some((column) => row.spells(column));
  if (spellsAny('ai_name script_name flags_extra speed_walk level_min')) return 'vmangos';
  if (spellsAny('FactionAlliance')) return 'zero';
  return spellsAny('AIName ScriptName ExtraFlags CreatureType SpeedWalk MinLevel') ? 'cmangos' : 'unknown';
}

function readTemplate(entry: number, row: ContentRow | undefined, fallbacks: Fallbacks): Template {
  const multiplier = (column: string): number => Math.max(0, row?.number(column) ?? 0);
  return {
    entry,
    name: row?.text('Name') || fallbacks.names.get(entry),
    source: row?.ref,
    dialect: row ? dialectOf(row) : 'unknown',
    walkSpeed: BASE_WALK_SPEED * (multiplier('SpeedWalk') || 1),
    runSpeed: BASE_RUN_SPEED * (multiplier('SpeedRun') || FALLBACK_RUN_MULTIPLIER),
    aiName: String(row?.cell('AIName') ?? (fallbacks.entriesWithEvents.has(entry) ? 'EventAI' : '')),
    scriptName: row?.text('ScriptName') ?? '',
    guard: ((row?.number('ExtraFlags', 'flags_extra') ?? 0) & GUARD_FLAG) !== 0,
    critter: row?.number('CreatureType', 'type') === CRITTER_TYPE,
  };
}

interface Fallbacks {
  names: Map<number, string>;
  entriesWithEvents: Set<number>;
}

const MAX_NAME_LENGTH = 60;

/** Instance files end a spawn's line with its name, and sometimes add a remark after it. */
export function nameInComment(comment: string | undefined): string | undefined {
  return comment?.split(/ - | -- |, | \(| \| /)[0].slice(0, MAX_NAME_LENGTH) || undefined;
}

/** VMaNGOS lists a spawn's entries in its own row. */
export const ownEntries = (row: ContentRow): number[] =>
  ['id', 'id2', 'id3', 'id4', 'id5'].map((column) => row.number(column)).filter((entry) => entry > 0);

/** The rows that use each entry, those most likely to name it first. */
function usesOfEntries(rows: ContentRows): { entry: number; row: ContentRow }[] {
  const objectGroups = new Set(
    rows
      .table('spawn_group')
      .filter((row) => row.number('Type') !== 0)
      .map((row) => row.number('Id')),
  );
  const uses = [
    ...rows.table('creature').flatMap((row) => ownEntries(row).map((entry) => ({ entry, row }))),
    ...[...rows.table('spawn_group_entry'), ...rows.table('spawn_group_squad')]
      .filter((row) => !objectGroups.has(row.number('Id')))
      .map(useOfEntry),
    ...rows.table('creature_spawn_entry').map(useOfEntry),
  ];
  return uses.filter(({ entry }) => entry > 0);
}

const useOfEntry = (row: ContentRow): { entry: number; row: ContentRow } => ({
  entry: row.number('entry'),
  row,
});

/** One line often holds all of a guid's entries, and then lists their names in the same order. */
function namesInComments(rows: ContentRows, uses: { entry: number; row: ContentRow }[]): Map<number, string> {
  const names = new Map<number, string>();
  const lineOf = ({ place }: ContentRow): string => `${place.file}:${place.line}`;
  const lines = groupBy(rows.table('creature_spawn_entry'), lineOf);
  for (const { entry, row } of uses) {
    if (names.has(entry) || row.comment === undefined) continue;
    const sharing = lines.get(lineOf(row)) ?? [row];
    const listed = row.comment.split(/, | \| /);
    const position = listed.length === sharing.length ? sharing.indexOf(row) : -1;
    const name = nameInComment(sharing.length > 1 ? listed[position] : row.comment);
    if (name) names.set(entry, name);
  }
  return names;
}

/** A template for every entry that can spawn. Missing ones get fallbacks, and a notice says so. */
export function readTemplates(rows: ContentRows, notices: Notices): Map<number, Template> {
  const uses = usesOfEntries(rows);
  const eventRows = [...rows.table('creature_ai_scripts'), ...rows.table('creature_ai_events')];
  const fallbacks = {
    names: namesInComments(rows, uses),
    entriesWithEvents: new Set(eventRows.map((row) => row.number('creature_id'))),
  };
  // Rows come in key order, so VMaNGOS's highest patch is the one that stays.
  const templateRows = new Map(rows.table('creature_template').map((row) => [row.number('entry'), row]));
  const templates = new Map<number, Template>();
  for (const { entry, row } of uses) {
    if (templates.has(entry)) continue;
    const template = readTemplate(entry, templateRows.get(entry), fallbacks);
    templates.set(entry, template);
    if (template.source) continue;
    const title =
      'Templates that no input defines; these walk at 2.5 yd/s, run at 8, and are not guards or critters';
    notices.add('assumed', title, `entry ${entry}${template.name ? ` (${template.name})` : ''}`, row.place);
  }
  return templates;
}
