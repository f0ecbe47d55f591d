import { existsSync } from 'node:fs';
import { messageOf } from '../../core/base/errors.ts';
import { EMPTY_NOTEBOOK, isBlank, type Notebook, withNote } from '../../core/base/notes.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { notesOf, notesPathOf, readNotesBeside, writeNotesBeside } from '../files/notes-file.ts';

/** The notes of an open recording. Each change is written at once, beside it. */
export class DocumentNotes {
  notebook = EMPTY_NOTEBOOK;
  /** Why they could not be read or written. */
  fault: string | undefined;
  private home = '';
  /** A run or an upload lies in a folder that goes when Spoor closes. Its notes there only survive a crash. */
  private isTemporary = false;
  private hasUnwritten = false;

  /** Notes that do not open are reported and left as they are, and the recording opens all the same. */
  async read(recording: Recording, isTemporary: boolean): Promise<void> {
    [this.home, this.isTemporary] = [recording.name, isTemporary];
    try {
      this.notebook = await notesOf(recording);
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  get isUnsaved(): boolean {
    return (
      this.hasUnwritten || (this.isTemporary && !isBlank(this.notebook) && existsSync(notesPathOf(this.home)))
    );
  }

  /** For a fork or a rerun. */
  inherit({ notebook }: DocumentNotes): void {
    this.change(() => notebook);
  }

  change(edit: (notebook: Notebook) => Notebook): void {
    const { home, hasUnwritten } = this;
    [this.notebook, this.hasUnwritten] = [edit(this.notebook), true];
    try {
      // Another window may have written since, and a file that does not read must not be replaced.
      const stored = readNotesBeside(home);
      if (stored)
        this.notebook = hasUnwritten ? this.notebook.notes.reduce(withNote, edit(stored)) : edit(stored);
      writeNotesBeside(home, this.notebook);
      [this.hasUnwritten, this.fault] = [false, undefined];
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  /** Without notes, a file is written only to replace those of a recording that was there before. */
  saveBeside(recordingPath: string): void {
    if (!isBlank(this.notebook) || existsSync(notesPathOf(recordingPath)))
      writeNotesBeside(recordingPath, this.notebook);
    [this.home, this.isTemporary, this.hasUnwritten, this.fault] = [recordingPath, false, false, undefined];
  }
}
