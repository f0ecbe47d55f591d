import { EntityLookup } from '../../core/analysis/entity-lookup.ts';
import type { Tick } from '../../core/base/ids.ts';
import type { Ground } from '../../core/ground/ground.ts';
import { type GroundFile, loadGround } from '../../core/ground/load-ground.ts';
import type { Manifest } from '../../core/recording/format.ts';
import type { FrameBlock } from '../../core/recording/frame-block.ts';
import type { DocumentMethod, Request, Responses } from '../../host/api/api.ts';
import { forgetStates, meetStates } from '../base/colours.ts';
import { showError } from '../base/error.ts';
import { GroundModel } from '../ground/ground-model.ts';
import { service } from '../service/connection.ts';
import { Decoder } from './decoder.ts';
import { Playhead } from './playhead.ts';

type Description = Responses['describe'];
export type Question<Name extends DocumentMethod> = Omit<Request<Name>, 'document'>;

const decoder = new Decoder(
  () => new Worker(new URL('./decode-worker.ts', import.meta.url), { type: 'module' }),
);

async function readFile(document: number, index: number): Promise<Uint8Array> {
  const sliceAt = (from: number) => service.call('readPackedFile', { document, file: index, from });
  const { bytes, length, place } = await sliceAt(0);
  const file = new Uint8Array(length);
  file.set(bytes);
  for (let from = bytes.length; from > 0 && from < length; from += bytes.length)
    file.set((await sliceAt(from)).bytes, from);
  return decoder.unpack({ file, place });
}

const readGround = (document: number, { files }: Manifest): Promise<GroundFile[]> =>
  Promise.all(
    [...files.entries()]
      .filter(([, { role }]) => role === 'ground')
      .map(async ([index, { name }]) => ({ name, bytes: await readFile(document, index) })),
  );

/** The open recording, as the window knows it. */
export class Replay {
  readonly playhead: Playhead;
  readonly groundModel: GroundModel | undefined;
  /** It has taken the place of an earlier run of the same world, and the view stays as it was. */
  isRerun = false;
  /** The id of the first of those runs. */
  worldId: number;
  isClosed = false;

  /** Its notices may change while a trace is being recorded. */
  manifest: Manifest;
  private lasting: EntityLookup;
  readonly changes: Description['changes'];
  private catalogueRevision: number;

  private constructor(
    readonly id: number,
    { manifest, catalogue, catalogueRevision, changes }: Description,
    readonly ground: Ground | undefined,
    groundModel: GroundModel | undefined,
  ) {
    this.worldId = id;
    this.manifest = manifest;
    this.lasting = new EntityLookup(catalogue);
    this.catalogueRevision = catalogueRevision;
    this.changes = changes;
    this.playhead = new Playhead(manifest, (tick) => this.loadBlock(tick), showError);
    this.groundModel = groundModel ?? (ground && new GroundModel(ground, manifest.groundChanges));
  }

  /** One that is drawn `beside` another stands on that one's ground, and leaves the colours to it. A fork keeps its parent's. */
  static async load(
    document: number,
    { beside, parent }: { beside?: Replay; parent?: Replay } = {},
  ): Promise<Replay> {
    const description = await service.call('describe', { document });
    const groundOf = ({ files, groundChanges }: Manifest): string =>
      JSON.stringify([files.filter(({ role }) => role === 'ground'), groundChanges]);
    const lender =
      beside ?? (parent && groundOf(parent.manifest) === groundOf(description.manifest) ? parent : undefined);
    const ground = lender
      ? lender.ground
      : await loadGround(await readGround(document, description.manifest))?.prepare();
    if (!beside) forgetStates();
    meetStates(description.states);
    return new Replay(document, description, ground, lender?.groundModel);
  }

  private async loadBlock(tick: Tick): Promise<FrameBlock> {
    const block = await decoder.decode(await this.ask('readBlock', { tick }));
    // A live trace can bring a new state at any time.
    if (this.manifest.trace && !this.isClosed) meetStates(block.columns.get('state')?.info.labels ?? []);
    return block;
  }

  /** It changes when a growing recording gains summons, and with the transients at the playhead. */
  get lookup(): EntityLookup {
    return this.lasting.at(this.playhead.frame);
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

  /** How many have been made up to a tick. */
  changesBy(tick = 0): number {
    return this.changes.filter((change) => change.tick <= tick).length;
  }

  get canEdit(): boolean {
    return this.canFork && this.manifest.loaded.length > 0;
  }

  /** Once the document has closed, questions about it are dropped: nobody is left to show the answer. */
  ask<Name extends DocumentMethod>(method: Name, request: Question<Name>): Promise<Responses[Name]> {
    return new Promise((resolve, reject) => {
      service
        .call(method, { ...request, document: this.id } as Request<Name>)
        .then(resolve, (error: unknown) => this.isClosed || reject(error));
    });
  }

  async refreshLookup(revision: number): Promise<void> {
    if (revision <= this.catalogueRevision) return;
    const { manifest, catalogue, catalogueRevision } = await this.ask('describe', {});
    if (catalogueRevision > this.catalogueRevision)
      Object.assign(this, { manifest, lasting: new EntityLookup(catalogue), catalogueRevision });
  }

  close(): void {
    this.isClosed = true;
    this.playhead.pause();
  }
}
