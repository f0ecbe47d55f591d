// The user's changes to a run: one list, on top of inputs that are never written.
import * as z from 'zod';
import { InputError } from '../base/errors.ts';
import { reversed, withRowsChanged } from '../content/edit/row-change.ts';
import { ContentRows, type StoredRows } from '../content/rows/rows.ts';
import { Hasher } from '../math/hash.ts';
import { applyEdit } from './editions.ts';
import { type Intervention, interventionSchema, isEdit } from './interventions.ts';
import { luaFilesIn } from './lua-rows.ts';

export const changeSchema = z.object({
  intervention: interventionSchema,
  isOff: z.boolean().optional(),
  /** Why it does not fit, and so is left out. It is worked out afresh for each run. */
  conflict: z.string().optional(),
  /** For a module, a hash of the file's text that it replaces. */
  replaces: z.string().optional(),
});
export type Change = z.infer<typeof changeSchema>;

export const isActive = ({ isOff, conflict }: Change): boolean => !isOff && conflict === undefined;
export const activeIn = (changes: Change[]): Intervention[] =>
  changes.filter(isActive).map(({ intervention }) => intervention);

const textOf = (rows: StoredRows, module: string | undefined): string | undefined =>
  luaFilesIn(new ContentRows({ files: [], tables: rows.tables.lua ? { lua: rows.tables.lua } : {} })).find(
    ({ name }) => name === module,
  )?.text;

export const moduleHash = (rows: StoredRows, module: string): string =>
  new Hasher().text(textOf(rows, module) ?? '').hex();

function reasonFor(act: () => void): string | undefined {
  try {
    return void act();
  } catch (error) {
    if (error instanceof InputError) return error.reason;
    throw error;
  }
}

/** The edits that are on, in the order that they take effect. */
const editsIn = (changes: Change[]): Change[] =>
  changes
    .filter(({ isOff, intervention }) => !isOff && isEdit(intervention))
    .sort((a, b) => a.intervention.at - b.intervention.at);

/** Marks each edit that does not fit the rows as those before it leave them. */
export function layOver(original: StoredRows, changes: Change[]): Change[] {
  let rows = original;
  const conflicts = new Map(
    editsIn(changes).map((change) => {
      const { intervention, replaces } = change;
      const isOutdated =
        intervention.module !== undefined &&
        replaces !== undefined &&
        replaces !== moduleHash(original, intervention.module);
      return [
        change,
        isOutdated
          ? 'its file has changed since'
          : reasonFor(() => (rows = applyEdit(rows, intervention).rows)),
      ];
    }),
  );
  return changes.map((change) => ({ ...change, conflict: conflicts.get(change) }));
}

/** Lays them over inputs that have changed. An edit that no longer fits because the inputs now have it drops out. */
export function rebase(original: StoredRows, changes: Change[]): Change[] {
  const laid = layOver(original, changes);
  const [contained, takenUp] = [new Set<Change>(), new Set<string>()];
  // Undoing them from the last shows which the inputs have, even where a later one has changed the same cell again.
  let rows = original;
  for (const change of editsIn(laid).reverse()) {
    const { rows: own, module, text } = change.intervention;
    if (module !== undefined && text === textOf(original, module)) takenUp.add(module);
    const isThere = own
      ? !reasonFor(() => (rows = withRowsChanged(rows, own.map(reversed)).rows))
      : takenUp.has(module ?? '');
    if (isThere && change.conflict !== undefined) contained.add(change);
  }
  return contained.size > 0
    ? layOver(
        original,
        laid.filter((change) => !contained.has(change)),
      )
    : laid;
}
