import type { RerunKind, Status } from '../api/status.ts';
import { stampOf, watchFiles } from '../files/watch-files.ts';
import type { JobKind, Jobs } from './jobs.ts';
import type { OpenDocument } from './open-document.ts';
import type { Recorders } from './recorders.ts';
import { unsavedIn, type UnsavedWork } from './unsaved-work.ts';

/** Which documents an act closes. */
export type Closing = 'both' | 'other';

/** The recording on screen, the one that it can be compared with, and the watch on its inputs. */
export class Documents {
  current: OpenDocument | undefined;
  other: { document: OpenDocument; isChosen: boolean } | undefined;
  private stopWatching: (() => void) | undefined;

  constructor(
    private readonly recorders: Recorders,
    private readonly work: UnsavedWork,
    private readonly onInputSaved: () => void,
    private readonly onJobChange: () => void,
  ) {}

  get all(): OpenDocument[] {
    return [this.current, this.other?.document].filter((each) => each !== undefined);
  }

  /** The jobs of whichever recording has one of that kind to show. */
  jobsShowing(kind: JobKind): Jobs | undefined {
    return this.all.find((each) => each.jobs.shown(kind))?.jobs;
  }

  find(id: number | undefined): OpenDocument {
    const found = this.all.find((each) => each.id === id);
    if (!found) throw new Error('That recording is no longer open');
    return found;
  }

  /** The unsaved work that closing would lose, and that the user has not given up. */
  atStake(closing: Closing): NonNullable<Status['unsaved']> {
    return this.all
      .filter((each) => (closing === 'both' || each !== this.current) && !this.work.isGivenUp(each))
      .flatMap((each) => {
        const holds = this.unsavedIn(each);
        return holds ? { document: each.id, title: each.title, holds } : [];
      });
  }

  /** Call it after every change. */
  writeDownWork(): void {
    for (const document of this.all) this.work.track(document, this.unsavedIn(document));
  }

  /** A rerun keeps the one before as the other. */
  async show(document: OpenDocument, rerunKind: RerunKind | undefined): Promise<void> {
    const before = rerunKind && rerunKind !== 'ground' ? this.current : undefined;
    document.rerunKind = rerunKind;
    if (before && rerunKind === 'seed') document.findings.patchLint = before.findings.patchLint;
    const isChosen = rerunKind === 'swap' && !!this.other?.isChosen;
    await this.keepOnly(document, before && { document: before, isChosen });
    this.stopWatching?.();
    const { inputs } = document;
    // Going back to an earlier run must not undo itself.
    const isRevisited = rerunKind === 'swap' || inputs === before?.inputs;
    // A game may still be writing its trace.
    const isWatched = inputs && !document.recording.manifest.trace;
    this.stopWatching = isWatched
      ? watchFiles(inputs.files, isRevisited ? stampOf(inputs.files) : inputs.stamp, this.onInputSaved)
      : undefined;
  }

  compareWith(document: OpenDocument): Promise<void> {
    return this.keepOnly(this.current, { document, isChosen: true });
  }

  /** Whatever is unsaved is given up. */
  closeAll(): Promise<void> {
    for (const document of this.all) this.work.giveUp(document);
    this.stopWatching?.();
    return this.keepOnly(undefined, undefined);
  }

  private unsavedIn(document: OpenDocument, heir = this.current): string | undefined {
    return unsavedIn(document, heir === document ? undefined : heir);
  }

  /** The only place where a document closes. */
  private async keepOnly(current: OpenDocument | undefined, other: Documents['other']): Promise<void> {
    const kept = [current, other?.document].filter((each) => each !== undefined);
    const closed = this.all.filter((each) => !kept.includes(each));
    await this.recorders.endAll((run) => !!run.document && !kept.includes(run.document));
    for (const document of closed) {
      document.jobs.onChange = () => undefined;
      document.close();
      this.work.release(document, this.unsavedIn(document) && this.unsavedIn(document, current));
    }
    for (const document of kept) {
      document.jobs.onChange = this.onJobChange;
      document.setOnScreen(document === current);
    }
    [this.current, this.other] = [current, other];
    this.writeDownWork();
  }
}
