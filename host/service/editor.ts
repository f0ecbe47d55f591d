// The change set of the run on screen: adding to it, undoing, and what it comes to.
import { InputError } from '../../core/base/errors.ts';
import type { Tick } from '../../core/base/ids.ts';
import { type Command, planEdit } from '../../core/edit/commands.ts';
import { EditedWorld } from '../../core/edit/draft.ts';
import { handlesOf } from '../../core/edit/handles.ts';
import { preview } from '../../core/review/preview.ts';
import { changesOf, withChanges } from '../../core/run/changes.ts';
import { yieldTo } from '../../core/run/fork.ts';
import { settingsOf } from '../../core/run/setup.ts';
import { type Change, layOver, moduleHash } from '../../core/scenario/changes.ts';
import { applyEdit, entriesNamedBy, rowsAt } from '../../core/scenario/editions.ts';
import { type Intervention, needsStandIn, tickOfIntervention } from '../../core/scenario/interventions.ts';
import type { Request, Responses } from '../api/api.ts';
import type { History } from './document-edits.ts';
import type { OpenDocument } from './open-document.ts';
import type { Opener } from './opener.ts';

const MAX_UNDOS = 1000;

/** Letters, since a scenario's own stand-ins are numbered. */
function freeStandIn(changes: Change[]): string {
  const spell = (n: number): string =>
    (n < 26 ? '' : spell(Math.floor(n / 26) - 1)) + String.fromCodePoint(65 + (n % 26));
  for (let n = 0; ; n++)
    if (!changes.some(({ intervention }) => intervention.as === `Stand-in ${spell(n)}`))
      return `Stand-in ${spell(n)}`;
}

export class Editor {
  private last: { key: unknown[]; world: EditedWorld } | undefined;

  constructor(private readonly opener: Opener) {}

  /** The window edits the start, or a row from a tick on. Returns the rows that it has changed or made. */
  async edit(command: Command, at = 0): Promise<string[]> {
    const { world, list } = await this.worldAt(at);
    const edit = planEdit(world, command);
    if (!edit) return [];
    const intervention = { at, ...edit };
    const { refs } = applyEdit(world.rows.stored, intervention);
    await this.push([...list, { intervention }]);
    return refs;
  }

  async fork({ intervention, without, ...settings }: Request<'fork'>): Promise<void> {
    const [list, { written }] = [await this.list(), await changesOf(this.document.recording)];
    if (intervention?.edit !== undefined)
      return void (await this.edit(
        { do: 'set', ref: intervention.edit, values: intervention.set ?? {} },
        intervention.at,
      ));
    const yielding = (old: Change): Change =>
      intervention ? { ...old, intervention: yieldTo(old.intervention, intervention) } : old;
    if (intervention)
      return this.push([...list.map(yielding), await this.changeFor(intervention, list)], settings);
    if (without !== undefined) return this.switch({ position: without - written.length, to: 'reverted' });
    return this.opener.fork(settings, undefined);
  }

  async switch({ position, to }: Request<'switchChange'>): Promise<void> {
    const list = await this.list();
    if (!list[position]) throw new InputError('that change is no longer in the list');
    return this.push(
      to === 'reverted'
        ? list.toSpliced(position, 1)
        : list.with(position, { ...list[position], isOff: to === 'off' }),
    );
  }

  async step(direction: 'undo' | 'redo'): Promise<void> {
    const [{ undo, redo }, now] = [this.opener.history, await this.list()];
    const list = (direction === 'undo' ? undo : redo).at(-1);
    if (!list) return;
    return this.run(
      direction === 'undo'
        ? { list, undo: undo.slice(0, -1), redo: [...redo, now] }
        : { list, undo: [...undo, now], redo: redo.slice(0, -1) },
    );
  }

  async handles(): Promise<Responses['handles']> {
    const own = handlesOf((await this.worldAt(0)).world);
    return {
      ...own,
      entries: [
        ...new Map([...(this.document.inputs?.entries ?? []), ...own.entries.filter(([, name]) => name)]),
      ].sort(([a], [b]) => a - b),
    };
  }

  async preview(refs: string[], tick: Tick): Promise<Responses['preview']> {
    const { document } = this;
    const [{ world, settings }, ground] = [await this.worldAt(0), await document.ground()];
    return preview(world, refs, settings, await ground?.prepare(), tick);
  }

  private get document(): OpenDocument {
    return this.opener.documents.find(this.opener.documents.current?.id);
  }

  private async list(): Promise<Change[]> {
    return this.opener.history.list ?? (await changesOf(this.document.recording)).changes;
  }

  private async worldAt(seconds: number) {
    const { document } = this;
    const [own, { stored }, { written }, list] = [
      settingsOf(document.recording),
      await document.rows(),
      await changesOf(document.recording),
      await this.list(),
    ];
    const before = { ...own, interventions: written };
    const settings = withChanges(before, layOver(rowsAt(stored, before, 0), list));
    const tick = tickOfIntervention({ at: seconds }, own.tickMs);
    const key = [stored, tick, JSON.stringify(settings.interventions)];
    if (!this.last || key.some((part, i) => part !== this.last?.key[i]))
      this.last = { key, world: new EditedWorld(rowsAt(stored, settings, tick), own.map) };
    return { world: this.last.world, list, settings };
  }

  private async changeFor(intervention: Intervention, list: Change[]): Promise<Change> {
    const { module } = intervention;
    if (module !== undefined)
      return { intervention, replaces: moduleHash((await this.document.rows()).stored, module) };
    return {
      intervention: needsStandIn(intervention) ? { as: freeStandIn(list), ...intervention } : intervention,
    };
  }

  private async push(list: Change[], settings: Parameters<Opener['fork']>[0] = {}): Promise<void> {
    return this.run(
      { list, undo: [...this.opener.history.undo, await this.list()].slice(-MAX_UNDOS), redo: [] },
      settings,
    );
  }

  /** An entry that is new to the map has its template and events only in the inputs. */
  private async run(history: Required<History>, settings: Parameters<Opener['fork']>[0] = {}): Promise<void> {
    const rows = await this.document.rows();
    const isKnown = (entry: number): boolean =>
      !!rows.stored.habits?.entries.includes(entry) ||
      rows.where('creature_template', 'entry', entry).length + rows.where('creature', 'id', entry).length > 0;
    const needsInputs =
      !!this.document.inputs &&
      !entriesNamedBy(history.list.map(({ intervention }) => intervention)).every(isKnown);
    return needsInputs ? this.opener.runAgainWith(history) : this.opener.fork(settings, history);
  }
}
