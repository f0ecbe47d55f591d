// Collects what one step of editing does to the rows. It reads them as they were before the step.
import { InputError } from '../base/errors.ts';
import { creatureId, type Guid, type RowRef } from '../base/ids.ts';
import type { Dialect } from '../content/dialects/dialect.ts';
import { highestIn, ID_COLUMNS, type IdKind } from '../content/edit/habits.ts';
import type { RowChange, Values } from '../content/edit/row-change.ts';
import {
  cellFor,
  columnIn,
  dialectOf,
  findColumn,
  type Shape,
  shapeOf,
} from '../content/edit/table-shape.ts';
import { type Definitions, readDefinitions } from '../content/map/definitions.ts';
import { Haunts } from '../content/map/haunts.ts';
import { type ContentRow, ContentRows, type StoredRows } from '../content/rows/rows.ts';
import { roundToDecimals } from '../content/tables/values.ts';
import type { Spawn } from '../content/world/spawns.ts';
import type { Point } from '../math/geometry.ts';

/** A map's content, as the changes so far leave it. */
export class EditedWorld {
  readonly rows: ContentRows;
  readonly definitions: Definitions;
  readonly haunts: Haunts;
  readonly editing: Dialect['editing'];

  constructor(
    stored: StoredRows,
    readonly map: number,
  ) {
    this.rows = new ContentRows(stored);
    this.definitions = readDefinitions(this.rows, []);
    this.haunts = new Haunts(this.rows, this.definitions);
    this.editing = dialectOf(stored).editing;
  }
}

/** What other servers call CMaNGOS's columns, beyond letter case and underscores. */
const SPELLINGS: Record<string, string[]> = {
  id: ['id1'],
  spawndist: ['wander_distance'],
  WaitTime: ['delay'],
  Point: ['NodeId'],
  spawntimesecsmin: ['spawntimesecs'],
};

/** Hundredths survive a 32-bit column anywhere on a map. */
export const placed = ({ x, y, z }: Point): Values => ({
  position_x: roundToDecimals(x, 2),
  position_y: roundToDecimals(y, 2),
  position_z: roundToDecimals(z, 2),
});

export const valuesOf = (row: ContentRow): Values =>
  Object.fromEntries(row.describe().fields.map(({ name, value }) => [name, value]));
export const tableOf = ({ ref }: Pick<ContentRow, 'ref'>): string => ref.split('/')[0];

export class Draft {
  /** For a row that is deleted, undefined. */
  private readonly changed = new Map<ContentRow, Values | undefined>();
  private readonly inserted: RowChange[] = [];
  private readonly issued: Record<IdKind, number> = { guid: 0, group: 0, path: 0 };

  constructor(readonly world: EditedWorld) {}

  row(ref: RowRef): ContentRow {
    const row = this.world.rows.find(ref);
    if (!row) throw new InputError(`the run has no content row ${ref}`);
    return row;
  }

  spawn(guid: Guid): Spawn {
    const spawn = this.world.definitions.spawns.get(creatureId(guid));
    if (!spawn) throw new InputError(`guid ${guid} does not spawn on this map`);
    return spawn;
  }

  nextId(kind: IdKind): number {
    const { rows } = this.world;
    const taken = new Set(
      ID_COLUMNS[kind].flatMap(([table, column]) => [...rows.groupedBy(table, column).keys()]),
    );
    let id = Math.max(rows.stored.habits?.next[kind] ?? highestIn(rows, kind) + 1, this.issued[kind] + 1);
    while (taken.has(id)) id++;
    return (this.issued[kind] = id);
  }

  has(table: string, column: string): boolean {
    return findColumn(shapeOf(this.world.rows.stored, table), column) >= 0;
  }

  insert(table: string, values: Values): void {
    this.inserted.push({ table, is: this.spelled(table, values) });
  }

  update(row: ContentRow, values: Values): void {
    if (this.changed.has(row) && !this.changed.get(row)) return;
    this.changed.set(row, { ...this.changed.get(row), ...this.spelled(tableOf(row), values) });
  }

  remove(...rows: ContentRow[]): void {
    for (const row of rows) this.changed.set(row, undefined);
  }

  get changes(): RowChange[] {
    const changes = [...this.changed].flatMap(([row, values]): RowChange | [] => {
      const [table, old, { key }] = [tableOf(row), valuesOf(row), row.describe()];
      if (!values) return { table, was: old };
      const is = Object.entries(values).filter(([column, value]) => value !== (old[column] ?? null));
      // A point's number shifts, and a script's step has none, so those are known by more.
      const isPoint = key.some((column) => /^(point|nodeid)$/i.test(column));
      const tells = (column: string): boolean =>
        key.length === 0 ||
        key.includes(column) ||
        is.some(([name]) => name === column) ||
        (isPoint && /^position_?[xy]$/i.test(column));
      const was = Object.entries(old).filter(([column]) => tells(column));
      return is.length > 0 ? { table, was: Object.fromEntries(was), is: Object.fromEntries(is) } : [];
    });
    return [...changes, ...this.inserted];
  }

  /** By the table's own names for its columns, and as those would store the values. */
  private spelled(table: string, values: Values): Values {
    const known: Shape = shapeOf(this.world.rows.stored, table);
    const nameOf = (name: string): string =>
      [name, ...(SPELLINGS[name] ?? [])].find((each) => findColumn(known, each) >= 0) ?? name;
    const shape = shapeOf(this.world.rows.stored, table, Object.keys(values).map(nameOf));
    return Object.fromEntries(
      Object.entries(values).map(([name, value]) => {
        const column = shape.columns[columnIn(shape, nameOf(name))];
        const cell = cellFor(column, value);
        if (typeof cell === 'number' && Number.isInteger(cell) && Math.abs(cell - Number(value)) > ROUNDING)
          throw new InputError(
            `${column.name} of ${table} holds whole numbers, so the server would make ${cell} of ${value}`,
          );
        return [column.name, cell];
      }),
    );
  }
}

/** A 32-bit column may round this much. */
const ROUNDING = 0.005;
