// What has been typed over rows and modules. The service keeps it with the notes, so it outlives a new run and a crash.
import { countDrafts, type Drafts, NO_DRAFTS } from '../../core/base/notes.ts';
import type { RowChanges } from '../../core/content/rows/rows.ts';
import { showError } from '../base/error.ts';
import type { Replay } from '../replay/replay.ts';
import { useSession } from './session.ts';
import { createStore } from './store.ts';

/** A 32-bit column may round this much. */
const ROUNDING = 0.005;

export const useDrafts = createStore({ drafts: NO_DRAFTS });

function change(edit: (drafts: Drafts) => Partial<Drafts>): void {
  const { drafts: before } = useDrafts.getState();
  const { replay } = useSession.getState();
  const drafts = { ...before, ...edit(before) };
  useDrafts.setState({ drafts });
  if (!replay?.isClosed) replay?.ask('setDrafts', { drafts }).catch(showError);
}

function withEntry<Value>(all: Record<string, Value>, key: string, value?: Value): Record<string, Value> {
  if (value !== undefined) return { ...all, [key]: value };
  return Object.fromEntries(Object.entries(all).filter(([each]) => each !== key));
}

export const draftRow = (ref: string, changes: RowChanges = {}): void =>
  change(({ rows }) => ({
    rows: withEntry(rows, ref, Object.keys(changes).length > 0 ? changes : undefined),
  }));

export const draftModule = (name: string, text?: string): void =>
  change(({ modules }) => ({ modules: withEntry(modules, name, text) }));

/** Drafts end once the run has them, through a fork or from its files. */
async function withoutThoseIn(replay: Replay, drafts: Drafts): Promise<Drafts> {
  const left = { ...drafts };
  for (const ref of Object.keys(drafts.rows)) {
    const [row] = await replay.ask('readRows', { refs: [ref] });
    const isMet = ([name, typed]: [string, unknown]): boolean =>
      !!row?.fields.some(
        (field) =>
          field.name === name &&
          (field.value === typed || Math.abs(Number(field.value) - Number(typed)) < ROUNDING),
      );
    if (Object.entries(drafts.rows[ref]).every(isMet)) left.rows = withEntry(left.rows, ref);
  }
  for (const [name, text] of Object.entries(drafts.modules))
    if (text === (await replay.ask('readModule', { name }))) left.modules = withEntry(left.modules, name);
  return left;
}

/** For a recording that is about to be shown. With `isRerun`, the window's own are the latest. */
export async function draftsFor(replay: Replay, isRerun: boolean): Promise<Drafts> {
  const { drafts: stored = NO_DRAFTS } = await replay.ask('readNotes', {});
  const known = isRerun ? useDrafts.getState().drafts : stored;
  const drafts = countDrafts(known) > 0 ? await withoutThoseIn(replay, known) : known;
  if (JSON.stringify(drafts) !== JSON.stringify(stored)) await replay.ask('setDrafts', { drafts });
  return drafts;
}
