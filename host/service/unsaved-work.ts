// The one rule for whatever the user has made and not saved. It is written down as it changes, and only the user
// discards it. So what closes unasked, or with a crash, is offered again.
import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { InputError, messageOf } from '../../core/base/errors.ts';
import { countDrafts, hasChecks } from '../../core/base/notes.ts';
import { plural } from '../../core/base/text.ts';
import type { Status } from '../api/status.ts';
import { onFile } from '../files/file-errors.ts';
import {
  abandonedFolders,
  entriesIn,
  liesBeside,
  newEntryPath,
  tidy,
  type WorkEntry,
  writeEntry,
} from '../files/work-folder.ts';
import type { OpenDocument } from './open-document.ts';

const listed = new Intl.ListFormat('en');

/** What is unsaved in a document, in words, less what `heir` carries on. A run can be made again, and does not count. */
export function unsavedIn(document: OpenDocument, heir?: OpenDocument): string | undefined {
  const { notes, edits } = document;
  const { notebook } = notes;
  const lostEdits = edits.unsaved.filter((edit) => !heir?.edits.hasSeen(edit)).length;
  const drafts = countDrafts(notebook.drafts);
  const written = [
    notebook.notes.length > 0 && plural(notebook.notes.length, 'note'),
    hasChecks(notebook) && 'your checks',
    drafts > 0 && plural(drafts, 'draft'),
  ];
  const parts = [
    document.isLive && document.isUnsavedRun && 'all that the game sent',
    lostEdits > 0 && plural(lostEdits, 'edit'),
    ...(notes.isUnsaved && !heir?.notes.carriesOn(notebook) ? written : []),
  ].filter((part) => part !== false);
  return parts.length > 0 ? listed.format(parts) : undefined;
}

/** Equal while the user's work on the document is the same. */
const stateOf = ({ notes, edits }: OpenDocument): unknown[] => [notes.notebook, edits.unsaved];
const isSameState = (a: unknown[], b: unknown[] | undefined): boolean =>
  a.every((each, i) => each === b?.[i]);

export class UnsavedWork {
  /** What no open document holds, by the path of its entry. */
  private readonly setAside = new Map<string, WorkEntry>();
  private readonly written = new Map<OpenDocument, { path: string; state: unknown[] }>();
  private readonly givenUp = new Map<OpenDocument, unknown[]>();

  constructor(
    readonly folder: string,
    settingsFolder: string,
    private readonly onFault: (message: string) => void,
  ) {
    this.attempt(() => {
      const abandoned = abandonedFolders(settingsFolder).filter((each) => each !== folder);
      abandoned.forEach(tidy);
      for (const [path, entry] of [folder, ...abandoned].flatMap(entriesIn))
        if (entry) this.setAside.set(path, entry);
    });
  }

  /** The latest first. */
  get offers(): NonNullable<Status['recoverable']> {
    return [...this.setAside]
      .map(([path, { title, holds, changedAt }]) => ({ id: basename(path), title, holds, changedAt }))
      .sort((a, b) => b.changedAt - a.changedAt);
  }

  holds(path: string): boolean {
    return path.startsWith(this.folder + sep);
  }

  /** Writes down what is unsaved in an open document, if that has changed. */
  track(document: OpenDocument, holds: string | undefined): void {
    const [known, state] = [this.written.get(document), [holds, ...stateOf(document)]];
    if (!holds) return this.forget(document);
    if (isSameState(state, known?.state)) return;
    const path = known?.path ?? newEntryPath(this.folder);
    this.written.set(document, { path, state });
    this.attempt(() => writeEntry(path, entryOf(document, holds)));
  }

  /** The user's word that it may be lost. It holds for the work as it is now. */
  giveUp(document: OpenDocument): void {
    this.givenUp.set(document, stateOf(document));
  }

  isGivenUp(document: OpenDocument): boolean {
    return isSameState(stateOf(document), this.givenUp.get(document));
  }

  askAfresh(): void {
    this.givenUp.clear();
  }

  /** The document has closed. Its file goes too, unless it is needed. */
  release(document: OpenDocument, holds: string | undefined): void {
    const kept = this.isGivenUp(document) ? undefined : holds;
    this.track(document, kept);
    const { path } = this.written.get(document) ?? {};
    if (path && kept) this.setAside.set(path, entryOf(document, kept));
    else if (document.origin === 'run') rmSync(document.source.name, { force: true });
    this.written.delete(document);
    this.givenUp.delete(document);
  }

  /** The id of the work that is set aside for a recording. */
  offerFor(recording: string): string | undefined {
    const [path] = [...this.setAside].find(([, entry]) => entry.recording === recording) ?? [];
    return path && basename(path);
  }

  /** Lends work that was set aside. Once `open` has taken it up, it is no longer on offer. */
  async restore(id: string, open: (entry: WorkEntry) => Promise<void>): Promise<void> {
    const [path, entry] = this.adopt(...this.find(id));
    await open(entry);
    this.setAside.delete(path);
    rmSync(path, { force: true });
  }

  discard(id: string): void {
    const [path, { recording }] = this.find(id);
    this.setAside.delete(path);
    rmSync(path, { force: true });
    if (!this.holds(path)) tidy(dirname(path));
    else if (this.holds(recording)) rmSync(recording, { force: true });
  }

  private find(id: string): [string, WorkEntry] {
    const found = [...this.setAside].find(([path]) => basename(path) === id);
    if (!found) throw new InputError('that work has been opened or discarded already');
    return found;
  }

  /** Moves an ended Spoor's work into this one's folder, where a third leaves it alone. */
  private adopt(oldPath: string, old: WorkEntry): [string, WorkEntry] {
    if (this.holds(oldPath)) return [oldPath, old];
    const [path, entry] = [join(this.folder, basename(oldPath)), { ...old }];
    if (liesBeside(oldPath, old.recording)) {
      entry.recording = join(mkdtempSync(join(this.folder, 'restored-')), basename(old.recording));
      onFile(old.recording, 'read', () => renameSync(old.recording, entry.recording));
    }
    writeEntry(path, entry);
    this.discard(basename(oldPath));
    this.setAside.set(path, entry);
    return [path, entry];
  }

  private forget(document: OpenDocument): void {
    const { path } = this.written.get(document) ?? {};
    if (path) rmSync(path, { force: true });
    this.written.delete(document);
  }

  private attempt(act: () => void): void {
    try {
      act();
    } catch (error) {
      this.onFault(`Unsaved work would not survive a crash: ${messageOf(error)}`);
    }
  }
}

const entryOf = (document: OpenDocument, holds: string): WorkEntry => ({
  format: 1,
  recording: document.source.name,
  title: document.title,
  holds,
  changedAt: Date.now(),
  origin: document.origin,
  isLive: document.isLive,
  edits: [...document.edits.unsaved],
  notebook: document.notes.notebook,
});
