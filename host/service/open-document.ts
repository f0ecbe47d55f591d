import { Cast } from '../../core/analysis/cast.ts';
import { explain } from '../../core/analysis/explain.ts';
import { eventDensity, markersIn } from '../../core/analysis/lanes.ts';
import { RecordingIndex } from '../../core/analysis/recording-index.ts';
import type { Recording } from '../../core/recording/recording.ts';
import type { OpenSource } from '../files/recording-file.ts';
import type { DocumentStatus, Request, Responses } from './api.ts';

let nextId = 1;

/** Answers a window's questions about one recording. */
export class OpenDocument {
  readonly id = nextId++;
  growing: boolean;
  private readonly index: RecordingIndex;
  private readonly cast: Cast;

  constructor(
    readonly recording: Recording,
    readonly source: OpenSource,
    readonly origin: DocumentStatus['origin'],
  ) {
    this.growing = origin === 'run';
    this.index = new RecordingIndex(recording);
    this.cast = new Cast(recording.catalogue);
  }

  get status(): DocumentStatus {
    const { lastTick, hash, complete } = this.recording;
    return { id: this.id, origin: this.origin, growing: this.growing, lastTick, hash, complete };
  }

  describe(): Responses['describe'] {
    return { manifest: this.recording.manifest, catalogue: this.recording.catalogue };
  }

  readBlock({ tick }: Request<'readBlock'>): Promise<Responses['readBlock']> {
    return this.recording.packedBlock(this.recording.blockIndexAt(tick));
  }

  async readRows({ refs }: Request<'readRows'>): Promise<Responses['readRows']> {
    const rows = await this.recording.rows();
    return refs.flatMap((ref) => rows.find(ref)?.describe() ?? []);
  }

  async explain({ subject, tick }: Request<'explain'>): Promise<Responses['explain']> {
    await this.index.cover(tick);
    return explain(this.index.events, subject, tick);
  }

  async lanes({ subjects, window }: Request<'lanes'>): Promise<Responses['lanes']> {
    await this.index.cover(window.to);
    const { events, states } = this.index;
    return {
      lanes: subjects.map((subject) => ({
        subject,
        spans: states.spansIn(this.cast.entityOf(subject) ?? -1, window),
        markers: markersIn(events, subject, window),
      })),
      routine: eventDensity(events, true, window),
      notable: eventDensity(events, false, window),
    };
  }

  async listEvents({ filter, offset, limit }: Request<'listEvents'>): Promise<Responses['listEvents']> {
    await this.index.cover(Infinity);
    const { events } = this.index;
    const positions = events.positions(filter);
    const page = positions.slice(offset, offset + limit).map((position) => events.at(position));
    return { total: positions.length, events: await Promise.all(page) };
  }

  async locateTick({ filter, tick }: Request<'locateTick'>): Promise<Responses['locateTick']> {
    await this.index.cover(Infinity);
    const { events } = this.index;
    const positions = events.positions(filter);
    const count = events.countUpTo(positions, tick);
    const previous = events.tickAt(positions[events.countUpTo(positions, tick - 1) - 1]);
    return { count, previous, next: events.tickAt(positions[count]) };
  }
}
