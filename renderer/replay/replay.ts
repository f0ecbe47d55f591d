import { Cast } from '../../core/analysis/cast.ts';
import type { Ground } from '../../core/ground/ground.ts';
import { loadGround } from '../../core/ground/load-ground.ts';
import type { Manifest } from '../../core/recording/format.ts';
import type { DocumentMethod, Request, Responses } from '../../host/service/api.ts';
import { GroundModel } from '../ground/ground-model.ts';
import { service } from '../service/connection.ts';
import { reportError } from '../state/store.ts';
import { Decoder } from './decoder.ts';
import { Playhead } from './playhead.ts';

const decoder = new Decoder(
  () => new Worker(new URL('./decode-worker.ts', import.meta.url), { type: 'module' }),
);

/** The open recording, as the window knows it. */
export class Replay {
  readonly playhead: Playhead;
  readonly groundModel: GroundModel | undefined;
  /** It has taken the place of an earlier run of the same world, and the view stays as it was. */
  isSequel = false;
  isClosed = false;

  private constructor(
    readonly id: number,

    /** Its notices may change while a trace is being recorded. */
    public manifest: Manifest,
    /** It is replaced when a growing recording gains summons. */
    public cast: Cast,
    private catalogueRevision: number,
    readonly ground: Ground | undefined,
  ) {
    const loadBlock = async (tick: number) => decoder.decode(await this.ask('readBlock', { tick }));
    this.playhead = new Playhead(manifest, loadBlock, reportError);
    this.groundModel = ground && new GroundModel(ground, manifest.groundChanges);
  }

  /** One that is only drawn as ghosts needs no ground. */
  static async load(document: number, withGround = true): Promise<Replay> {
    const [{ manifest, catalogue, catalogueRevision }, groundFiles] = await Promise.all([
      service.call('describe', { document }),
      withGround ? service.call('readGround', { document }) : [],
    ]);
    return new Replay(
      document,

      manifest,
      new Cast(catalogue),
      catalogueRevision,
      await loadGround(groundFiles)?.prepare(),
    );
  }

  /** Ground that was opened alone has no time. */
  get hasTicks(): boolean {
    return this.manifest.plannedTicks !== undefined;
  }

  /** In the recording's own unit. Markers and cameras are sized by it. */
  get yard(): number {
    return this.manifest.space.unitsPerYard ?? 1;
  }

  get canFork(): boolean {
    return this.manifest.simulation !== undefined;
  }

  /** Once the document has closed, questions about it are dropped: nobody is left to show the answer. */
  ask<Name extends DocumentMethod>(
    method: Name,
    request: Omit<Request<Name>, 'document'>,
  ): Promise<Responses[Name]> {
    return new Promise((resolve, reject) => {
      service
        .call(method, { ...request, document: this.id } as Request<Name>)
        .then(resolve, (error: unknown) => this.isClosed || reject(error));
    });
  }

  async refreshCast(revision: number): Promise<void> {
    if (revision <= this.catalogueRevision) return;
    const { manifest, catalogue, catalogueRevision } = await this.ask('describe', {});
    if (catalogueRevision > this.catalogueRevision)
      Object.assign(this, { manifest, cast: new Cast(catalogue), catalogueRevision });
  }

  close(): void {
    this.isClosed = true;
    this.playhead.pause();
  }
}
