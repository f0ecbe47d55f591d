import { messageOf } from '../../core/base/errors.ts';
import { EMPTY_NOTEBOOK, isBlank, type Notebook, withNote } from '../../core/base/notes.ts';
import { Recording } from '../../core/recording/recording.ts';
import { notesOf, readNotesBeside, writeNotesBeside } from '../files/notes-file.ts';

/** The notes of an open recording. Each change is saved at once, if the recording has a home. */
export class DocumentNotes {
  notebook = EMPTY_NOTEBOOK;
  /** Whether the notebook has changes that no file holds. */
  isUnsaved = false;
  /** Why they could not be read or saved. */
  fault: string | undefined;
  private home: string | undefined;

  /** Notes that do not open are reported and left as they are, and the recording opens all the same. */
  async read(recording: Recording, home: string | undefined): Promise<void> {
    this.home = home;
    try {
      this.notebook = await notesOf(recording);
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  /** For a fork or a rerun, which has no home yet. */
  inherit({ notebook }: DocumentNotes): void {
    this.change(() => notebook);
  }

  change(edit: (notebook: Notebook) => Notebook): void {
    const { home, isUnsaved: wasUnsaved } = this;
    const before = this.notebook;
    this.notebook = edit(before);
    this.isUnsaved = home !== undefined || !isBlank(this.notebook);
    if (home === undefined) return;
    try {
      // Another window may have written since, and a file that does not read must not be replaced.
      const stored = readNotesBeside(home);
      if (stored)
        this.notebook = wasUnsaved ? this.notebook.notes.reduce(withNote, edit(stored)) : edit(stored);
      this.saveBeside(home);
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  saveBeside(recordingPath: string): void {
    writeNotesBeside(recordingPath, this.notebook);
    [this.home, this.isUnsaved, this.fault] = [recordingPath, false, undefined];
  }
}
