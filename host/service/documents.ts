import { rmSync } from 'node:fs';
import { stampOf, watchFiles } from '../files/watch-files.ts';
import type { Sequel } from './api.ts';
import type { JobKind, Jobs } from './jobs.ts';
import type { OpenDocument } from './open-document.ts';
import type { Recorders } from './recorders.ts';

/** The recording on screen, the one that it can be compared with, and the watch on its inputs. */
export class Documents {
  current: OpenDocument | undefined;
  other: { document: OpenDocument; isChosen: boolean } | undefined;
  private stopWatching: (() => void) | undefined;

  constructor(
    private readonly recorders: Recorders,
    private readonly onInputSaved: () => void,
    private readonly onJobChange: () => void,
  ) {}

  /** The jobs of whichever recording has one of that kind to show. */
  jobsShowing(kind: JobKind): Jobs | undefined {
    return [this.current, this.other?.document].find((each) => each?.jobs.shown(kind))?.jobs;
  }

  find(id: number | undefined): OpenDocument {
    const found = [this.current, this.other?.document].find((each) => each && each.id === id);
    if (!found) throw new Error('That recording is no longer open');
    return found;
  }

  /** A sequel keeps the one before as the other, and takes over what the user had added to it. */
  async show(document: OpenDocument, sequel: Sequel | undefined): Promise<void> {
    const before = sequel && this.current;
    document.sequel = sequel;
    if (before && sequel !== 'swap') document.notes.inherit(before.notes);
    if (before && sequel === 'seed') document.findings.patchLint = before.findings.patchLint;
    await this.keepOnly(
      document,
      before ? { document: before, isChosen: sequel === 'swap' && !!this.other?.isChosen } : undefined,
    );
    this.stopWatching?.();
    const { inputs } = document;
    // Going back to an earlier run must not undo itself.
    const stamp =
      sequel === 'swap' || !inputs || inputs === (before && before.inputs)
        ? stampOf(inputs?.files ?? [])
        : inputs.stamp;
    // A game may still be writing its trace.
    const isWatched = inputs && !document.recording.manifest.trace;
    this.stopWatching = !isWatched ? undefined : watchFiles(inputs.files, stamp, this.onInputSaved);
  }

  compareWith(document: OpenDocument): Promise<void> {
    return this.keepOnly(this.current, { document, isChosen: true });
  }

  private async keepOnly(current: OpenDocument | undefined, other: Documents['other']): Promise<void> {
    const kept = [current, other?.document];
    const closed = [this.current, this.other?.document]
      .filter((each) => each !== undefined)
      .filter((each) => !kept.includes(each));
    await this.recorders.endAll((run) => !!run.document && !kept.includes(run.document));
    for (const document of closed) {
      document.jobs.onChange = () => undefined;
      document.close();
      if (document.origin === 'run') rmSync(document.source.name, { force: true });
    }
    for (const document of kept.filter((each) => each !== undefined)) {
      document.jobs.onChange = this.onJobChange;
      document.setOnScreen(document === current);
    }
    [this.current, this.other] = [current, other];
  }
}
