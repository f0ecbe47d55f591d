// Says what a row's numbers and flags mean, for showing it to people.
import { flagsIn, phasesBetween } from '../behaviour/action.ts';
import { partOf } from '../dialects/dialect.ts';
import { scriptDialectOf } from '../dialects/registry.ts';
import { VMANGOS_GROUP_FLAGS } from '../dialects/vmangos-groups.ts';
import type { ContentRow, SourceRow } from '../rows/rows.ts';
import { FORMATION_SHAPES, GROUP_FLAGS } from '../world/groups.ts';
import { LINK } from '../world/links.ts';
import { MOVEMENT_TYPES } from '../world/spawns.ts';
import { EXTRA } from './templates.ts';

const FLAGS_BY_COLUMN: Record<string, Record<string, number>> = {
  'spawn_group.flags': GROUP_FLAGS,
  'spawn_group_formation.formationoptions': { followersSkipRouting: 1, keepCompact: 2 },
  'creature_groups.flags': VMANGOS_GROUP_FLAGS,
  'creature_linking.flag': LINK,
  'creature_linking_template.flag': LINK,
  'creature_template.extraflags': EXTRA,
  'creature_template.flags_extra': EXTRA,
};

const spaced = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** Bits without a name are given in hexadecimal. */
function decode(bits: number, masks: Record<string, number>): string | undefined {
  const others = Object.values(masks).reduce((left, mask) => left & ~mask, bits) >>> 0;
  const names = Object.keys(flagsIn(bits, masks)).map(spaced);
  if (others) names.push(`0x${others.toString(16)}`);
  return names.join(', ') || undefined;
}

function meaningOf(row: ContentRow, table: string, column: string, value: number): string | undefined {
  const dialect = scriptDialectOf(table, row.has('command'));
  const known =
    FLAGS_BY_COLUMN[`${table}.${column}`] ?? dialect?.flags[column] ?? dialect?.meaningOf(row, column, value);
  if (known) return typeof known === 'string' ? known : decode(value, known);
  const event = /^event_(?:type|param(\d))$/.exec(column);
  if (event) return partOf(dialect?.names.event, row.number('event_type'), Number(event[1] ?? 0));
  if (column === 'event_inverse_phase_mask' && value !== 0)
    return `not in phase ${phasesBetween(0, Infinity)
      .filter((phase) => (value >>> phase) & 1)
      .join(', ')}`;
  if (column === 'command') return partOf(dialect?.names.command, value);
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
