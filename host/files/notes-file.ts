// Notes lie in a file beside their recording, so that writing one can never harm it.
import { existsSync } from 'node:fs';
import { EMPTY_NOTEBOOK, formatNotebook, type Notebook, parseNotebook } from '../../core/base/notes.ts';
import { fromUtf8 } from '../../core/base/text.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { readText } from './input-file.ts';
import { writeAtomically } from './write-atomically.ts';

export const notesPathOf = (recordingPath: string): string => `${recordingPath}.notes.json`;

export function readNotesBeside(recordingPath: string): Notebook | undefined {
  const path = notesPathOf(recordingPath);
  return existsSync(path) ? parseNotebook(readText(path), path) : undefined;
}

export const writeNotesBeside = (recordingPath: string, notebook: Notebook): void =>
  writeAtomically(notesPathOf(recordingPath), formatNotebook(notebook));

/** Those beside it, or else those that a clip carries inside. */
export async function notesOf(recording: Recording): Promise<Notebook> {
  const [own] = await recording.embeddedFiles('notes');
  return (
    readNotesBeside(recording.name) ??
    (own ? parseNotebook(fromUtf8(own.bytes), recording.name) : EMPTY_NOTEBOOK)
  );
}
