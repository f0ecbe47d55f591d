// Says what a row's numbers and flags mean, for showing it to people.
import { flagsIn, phasesBetween } from './behaviour/action.ts';
import { CMANGOS_CAST_FLAGS } from './behaviour/cmangos-actions.ts';
import { CMANGOS_DATA_FLAGS } from './behaviour/cmangos-commands.ts';
import { CMANGOS_EVENT_FLAGS } from './behaviour/cmangos-events.ts';
import { VMANGOS_CAST_FLAGS, VMANGOS_DATA_FLAGS } from './behaviour/vmangos-commands.ts';
import { VMANGOS_EVENT_FLAGS } from './behaviour/vmangos-events.ts';
import * as words from './behaviour/vocabulary.ts';
import { FORMATION_SHAPES, GROUP_FLAGS } from './world/groups.ts';
import { LINK } from './world/links.ts';
import type { ContentRow, SourceRow } from './world/rows.ts';
import { MOVEMENT_TYPES } from './world/spawns.ts';
import { VMANGOS_GROUP_FLAGS } from './world/vmangos-groups.ts';

const CAST_COMMAND = 15;
const EXTRA_FLAGS = { defensive: 0x2, invisible: 0x80, guard: 0x400 };
const FLAGS_BY_COLUMN: Record<string, Record<string, number>> = {
  'spawn_group.flags': GROUP_FLAGS,
  'spawn_group_formation.formationoptions': { followersSkipRouting: 1, keepCompact: 2 },
  'creature_groups.flags': VMANGOS_GROUP_FLAGS,
  'creature_linking.flag': LINK,
  'creature_linking_template.flag': LINK,
  'creature_template.extraflags': EXTRA_FLAGS,
  'creature_template.flags_extra': EXTRA_FLAGS,
  'creature_ai_scripts.event_flags': CMANGOS_EVENT_FLAGS,
  'creature_ai_events.event_flags': VMANGOS_EVENT_FLAGS,
};

const spaced = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** Bits without a name are given in hexadecimal. */
function decode(bits: number, masks: Record<string, number>): string | undefined {
  const others = Object.values(masks).reduce((left, mask) => left & ~mask, bits) >>> 0;
  return (
    [...Object.keys(flagsIn(bits, masks)).map(spaced), ...(others ? [`0x${others.toString(16)}`] : [])].join(
      ', ',
    ) || undefined
  );
}

function actionMeaning(row: ContentRow, slot: string, parameter: number, value: number): string | undefined {
  const name = words.partOf(words.CMANGOS_ACTION_NAMES, row.number(`action${slot}_type`), parameter);
  if (name === 'target') return `target: ${words.CMANGOS_TARGET_NAMES[value] ?? 'unknown'}`;
  return name === 'cast flags' ? (decode(value, CMANGOS_CAST_FLAGS) ?? name) : name;
}

function meaningOf(row: ContentRow, table: string, column: string, value: number): string | undefined {
  const isCmangos = table.startsWith('dbscripts') || (table === 'creature_ai_scripts' && !row.has('command'));
  const flags = FLAGS_BY_COLUMN[`${table}.${column}`];
  if (flags) return decode(value, flags);
  const event = /^event_(?:type|param(\d))$/.exec(column);
  if (event)
    return words.partOf(
      isCmangos ? words.CMANGOS_EVENT_NAMES : words.VMANGOS_EVENT_NAMES,
      row.number('event_type'),
      Number(event[1] ?? 0),
    );
  const action = /^action(\d)_(?:type|param(\d))$/.exec(column);
  if (action) return actionMeaning(row, action[1], Number(action[2] ?? 0), value);
  if (column === 'event_inverse_phase_mask' && value !== 0)
    return `not in phase ${phasesBetween(0, Infinity)
      .filter((phase) => (value >>> phase) & 1)
      .join(', ')}`;
  if (column === 'command')
    return words.partOf(isCmangos ? words.CMANGOS_COMMAND_NAMES : words.VMANGOS_COMMAND_NAMES, value);
  if (column === 'data_flags') return decode(value, isCmangos ? CMANGOS_DATA_FLAGS : VMANGOS_DATA_FLAGS);
  if (
    column.startsWith('castflags') ||
    (column === 'datalong2' && !isCmangos && row.number('command') === CAST_COMMAND)
  )
    return decode(value, VMANGOS_CAST_FLAGS);
  if (column === 'formationtype') return FORMATION_SHAPES[value];
  return /^movement_?type$/.test(column) && MOVEMENT_TYPES[value] ? spaced(MOVEMENT_TYPES[value]) : undefined;
}

export function explainRow(row: ContentRow): SourceRow {
  const described = row.describe();
  const fields = described.fields.map(({ name, value }) => ({
    name,
    value,
    meaning:
      typeof value === 'number' ? meaningOf(row, described.table, name.toLowerCase(), value) : undefined,
  }));
  return { ...described, fields };
}
