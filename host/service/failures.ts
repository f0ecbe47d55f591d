import { sep } from 'node:path';
import type { Launch } from '../launch.ts';
import type { Failure, Remedies } from './api.ts';
import type { OpenDocument } from './open-document.ts';

/** The failure that windows show, and what is waiting for the user's answer to it. */
export class Failures {
  shown: Failure | undefined;
  /** The inputs that its remedies are for. */
  undecided: Launch | undefined;
  private heldBack: (() => Promise<void>) | undefined;
  /** The document whose unsaved work the user has given up. */
  private discarded: number | undefined;
  private count = 0;
  private readonly uploadFolders: string[] = [];

  report(message: string, remedies: Remedies = {}): void {
    const asUploaded = this.uploadFolders.reduce((text, folder) => text.replaceAll(folder, ''), message);
    this.shown = { id: ++this.count, message: asUploaded, ...remedies };
  }

  clear(): void {
    this.shown = undefined;
  }

  dismiss(): void {
    this.shown = this.undecided = undefined;
  }

  /** Messages name an uploaded file as the user knows it. */
  hideFolder(folder: string): void {
    this.uploadFolders.push(folder + sep);
  }

  /** A run can be made again from its inputs. Notes and a live game cannot, so replacing them waits for the user. */
  async unlessItLoses(document: OpenDocument | undefined, replace: () => Promise<void>): Promise<void> {
    const unsaved = document?.status.unsaved;
    this.clear();
    if (!document || !unsaved || this.discarded === document.id) return replace();
    if (unsaved === 'run' && (document.inputs || document.recording.manifest.simulation)) return replace();
    this.report(`The ${unsaved === 'notes' ? 'notes are' : 'recording is'} not saved, and would be lost.`, {
      wouldLose: true,
    });
    this.heldBack = () => {
      this.discarded = document.id;
      return this.unlessItLoses(document, replace);
    };
  }

  async discard(): Promise<void> {
    if (this.shown?.wouldLose) await this.heldBack?.();
  }
}
