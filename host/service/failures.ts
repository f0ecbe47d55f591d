import { sep } from 'node:path';
import type { Failure, Remedies } from '../api/status.ts';
import { watchFiles } from '../files/watch-files.ts';
import type { Launch } from '../inputs/launch.ts';

/** The failure that windows show, and what is waiting for the user's answer to it. */
export class Failures {
  shown: Failure | undefined;
  /** The inputs that its remedies are for. */
  undecided: Launch | undefined;
  /** What was not done, because it would lose unsaved work. */
  heldBack: (() => Promise<void>) | undefined;
  private stopWatching: (() => void) | undefined;
  private count = 0;
  private readonly uploadFolders: string[] = [];

  report(message: string, remedies: Remedies = {}): void {
    const asUploaded = this.uploadFolders.reduce((text, folder) => text.replaceAll(folder, ''), message);
    this.clear();
    this.shown = { id: ++this.count, message: asUploaded, ...remedies };
  }

  clear(): void {
    this.stopWatching?.();
    this.shown = this.heldBack = this.stopWatching = undefined;
  }

  dismiss(): void {
    this.clear();
    this.undecided = undefined;
  }

  /** For as long as the failure is shown, saving one of its files may have mended it. */
  watch(files: string[], stamp: string, onSaved: () => void): void {
    this.stopWatching = watchFiles(files, stamp, onSaved);
  }

  /** Messages name an uploaded file as the user knows it. */
  hideFolder(folder: string): void {
    this.uploadFolders.push(folder + sep);
  }
}
