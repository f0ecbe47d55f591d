// An edit is an intervention. Each gives a new edition of the rows, and the recording keeps the first.

import { InputError, type Place } from '../base/errors.ts';
import type { RowRef, Tick } from '../base/ids.ts';
import { withRowsChanged } from '../content/edit/row-change.ts';
import { withRowChanged } from '../content/map/row-edits.ts';
import type { StoredRows } from '../content/rows/rows.ts';
import { type Intervention, isEdit, tickOfIntervention } from './interventions.ts';
import { withModuleChanged } from './lua-rows.ts';
import type { Settings } from './settings.ts';

interface Edition {
  /** The index of the intervention that makes it. */
  intervention: number;
  tick: Tick;
  rows: StoredRows;
  /** Those that it changes. */
  refs: RowRef[];
}

export function applyEdit(rows: StoredRows, edit: Intervention): Pick<Edition, 'rows' | 'refs'> {
  const { edit: ref = '', set = {}, module, text = '' } = edit;
  if (edit.rows) return withRowsChanged(rows, edit.rows);
  return module === undefined
    ? { rows: withRowChanged(rows, ref, set), refs: [ref] }
    : { rows: withModuleChanged(rows, module, text), refs: [] };
}

/** In the order that they take effect. `placeOf` says where an intervention is written, for errors. */
export function editionsOf(
  original: StoredRows,
  { interventions, tickMs }: Pick<Settings, 'interventions' | 'tickMs'>,
  placeOf?: (intervention: number) => Place | undefined,
): Edition[] {
  let last = { rows: original, refs: [] as RowRef[] };
  return interventions
    .flatMap((each, intervention) =>
      isEdit(each) ? { intervention, tick: tickOfIntervention(each, tickMs) } : [],
    )
    .sort((a, b) => a.tick - b.tick)
    .map(({ intervention, tick }) => {
      try {
        last = applyEdit(last.rows, interventions[intervention]);
      } catch (error) {
        throw error instanceof InputError ? new InputError(error.reason, placeOf?.(intervention)) : error;
      }
      return { intervention, tick, ...last };
    });
}

/** The rows as the edits up to a tick leave them. */
export const rowsAt = (
  original: StoredRows,
  settings: Pick<Settings, 'interventions' | 'tickMs'>,
  tick = Infinity,
): StoredRows => editionsOf(original, settings).findLast((edition) => edition.tick <= tick)?.rows ?? original;

const ENTRY_COLUMNS = /^(id\d?|entry)$/i;

/** Those that edits give to a spawn or a group. Their templates and events must be in the run. */
export const entriesNamedBy = (interventions: Intervention[]): number[] => [
  ...new Set(
    interventions
      .flatMap(({ rows = [] }) => rows)
      .filter(({ table }) => /^(creature|creature_spawn_entry|spawn_group_(entry|squad))$/.test(table))
      .flatMap(({ table, is = {} }) =>
        Object.entries(is).flatMap(([column, value]) =>
          ENTRY_COLUMNS.test(column) &&
          (table === 'creature' || column.toLowerCase() === 'entry') &&
          Number(value) > 0
            ? Number(value)
            : [],
        ),
      ),
  ),
];
