// Puts the fields of lines and crowds into their columns.
import type { FieldValue } from '../analysis/source-state.ts';
import type { Entity } from '../base/ids.ts';
import { quoted } from './bad-line.ts';
import type { TraceColumn, TraceColumns } from './columns.ts';
import type { Crowd, Member } from './crowd.ts';
import { TRACE_LIMITS } from './limits.ts';
import type { TraceReading } from './reading.ts';
import type { Roster } from './roster.ts';
import type { Track } from './track.ts';

const KNOWN_CROWDS = 8;

/** Where one of a crowd's fields has gone, so that it need not be looked up for each member. */
interface Shortcut {
  column: TraceColumn | undefined;
  /** By code, what the column holds for it. */
  stored: (number | undefined)[];
}

export class FieldWriter {
  /** Those of the last few crowds, as a tick may have several. They hold until a column is added. */
  private known: { crowd: Crowd; all: TraceColumn[]; shortcuts: Shortcut[] }[] = [];

  constructor(
    private readonly reading: TraceReading,
    private readonly columns: TraceColumns,
    private readonly roster: Roster,
  ) {}

  /** Returns whether giving the same value to another would only store the same number. */
  set(track: Track, name: string, value: FieldValue, line: number): boolean {
    const { entity } = track;
    if (name === 'alive') {
      track.alive = value === null ? undefined : value === true;
      return false;
    }
    if (value === null) {
      const column = this.columns.existing(name);
      if (column) column.values[entity] = column.empty;
      return true;
    }
    const type = this.reading.fieldTypes.get(name) ?? 'label';
    const column = this.columns.field(name, type);
    if (type === 'label') return this.setLabel(column, entity, String(value), line);
    column.setNumber(entity, type === 'entity' ? this.entityOf(String(value), line) : Number(value));
    return true;
  }

  /** As `set` for each field of one member. */
  setFromCrowd(track: Track, { among: crowd, member, line }: Member): void {
    const { entity } = track;
    const shortcuts = this.shortcutsFor(crowd);
    for (let i = 0; i < crowd.fields.length; i++) {
      const field = crowd.fields[i][1];
      const { column, stored } = shortcuts[i];
      if (field instanceof Float64Array) {
        if (Number.isNaN(field[member])) continue;
        if (column?.info.type === 'number') column.setNumber(entity, field[member]);
        else this.learn(track, crowd, i, field[member], line);
        continue;
      }
      const code = field.codes[member];
      const number = stored[code];
      const value = field.values[code];
      if (value === undefined) continue;
      if (number === undefined) this.learn(track, crowd, i, value, line, code);
      else if (column) column.values[entity] = number;
    }
  }

  /** Returns whether the text was kept whole. */
  setLabel(column: TraceColumn, entity: Entity, text: string, line: number): boolean {
    if (column.setLabel(entity, text)) return true;
    const limits = `${TRACE_LIMITS.labels} different ones of ${TRACE_LIMITS.labelLength} characters`;
    const title = `Texts were cut short: a field holds ${limits}`;
    this.reading.warn(title, `${column.info.name} is ${quoted(text)}`, line);
    return false;
  }

  private learn(track: Track, crowd: Crowd, index: number, value: FieldValue, line: number, code = 0): void {
    const [name] = crowd.fields[index];
    if (!this.set(track, name, value, line)) return;
    const shortcut = this.shortcutsFor(crowd)[index];
    shortcut.column = this.columns.existing(name);
    shortcut.stored[code] = shortcut.column?.values[track.entity] ?? 0;
  }

  private shortcutsFor(crowd: Crowd): Shortcut[] {
    const { all } = this.columns;
    for (const known of this.known) if (known.crowd === crowd && known.all === all) return known.shortcuts;
    const shortcuts = crowd.fields.map((): Shortcut => ({ column: undefined, stored: [] }));
    this.known = [{ crowd, all, shortcuts }, ...this.known.slice(0, KNOWN_CROWDS - 1)];
    return shortcuts;
  }

  private entityOf(id: string, line: number): Entity {
    const entity = this.roster.indexOf(id, line);
    this.columns.reserve(entity + 1);
    return entity;
  }
}
