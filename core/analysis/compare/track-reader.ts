import { getOrAdd } from '../../base/collections.ts';
import { THE_WORLD_ID } from '../../base/ids.ts';
import { Arena } from '../../recording/arena.ts';
import type { FrameBlock } from '../../recording/frame-block.ts';
import { Frame, UNSEEN } from '../../recording/frame.ts';
import type { Recording } from '../../recording/recording.ts';
import { shownValue } from '../diff.ts';
import { EntityLookup } from '../entity-lookup.ts';
import { isInWorld, type State, stateNamed, Steps, Track } from './track.ts';

const AXES = ['x', 'y', 'z'];
const COLUMNS = [...AXES, 'state', 'entry', 'leader'];
/** These say again what the states do. */
const OF_STATES = ['appear', 'leave', 'state'];
/** For each entity: its last position and time, the least and greatest slopes that keep to all since its last fix, and that fix. */
const DOOR = 14;
const FIX = 10;

/** Reads a recording into tracks, a block at a time. */
export class TrackReader {
  readonly lookup: EntityLookup;
  readonly tracks: Track[];
  /** The events that are nobody's. */
  readonly world = new Track(-1, stateNamed('present'));
  readonly isCapture: boolean;
  readonly tickSeconds: number;
  /** The recording's first and last times, and how far it has been read. */
  readonly start: number;
  readonly end: number;
  readTo: number;
  readonly eventTypes = new Set<string>();
  private nextBlock = 0;
  private readonly states = new Map<string, State>();
  private readonly arena = new Arena();
  private readonly doors: Float64Array;
  private readonly bends: Int32Array;

  /** Lengths are multiplied by `scale`. A track then keeps within `error` of every tick. */
  constructor(
    readonly recording: Recording,
    readonly options: { scale: number; error: number; columns: readonly string[] },
  ) {
    const { manifest, catalogue, firstTick, lastTick } = recording;
    this.lookup = new EntityLookup(catalogue);
    this.isCapture = !!manifest.trace?.isCapture;
    this.tickSeconds = manifest.tickMs / 1000;
    this.readTo = this.start = firstTick * this.tickSeconds;
    this.end = lastTick * this.tickSeconds;
    this.tracks = catalogue.entities.map((_, entity) => new Track(entity, this.stateNamed('absent')));
    this.doors = new Float64Array(DOOR * this.tracks.length).fill(NaN);
    this.bends = new Int32Array(this.tracks.length);
  }

  get isDone(): boolean {
    return this.nextBlock >= this.recording.blockCount;
  }

  /** Reads one more block, and returns how much that has added to the tracks. */
  async read(): Promise<number> {
    const [{ recording }, index] = [this, this.nextBlock++];
    const [block, events] = await Promise.all([
      recording.block(index, [...COLUMNS, ...this.options.columns], this.arena.reset()),
      recording.eventsOf(index),
    ]);
    this.readTo = block.lastTick * this.tickSeconds;
    if (block.lost || recording.hasLostEvents(index)) {
      for (const { states } of [this.world, ...this.tracks])
        states.set(block.firstTick * this.tickSeconds, this.stateNamed(UNSEEN));
      return 0;
    }
    this.world.states.set(block.firstTick * this.tickSeconds, this.stateNamed('present'));
    let added = this.readPositions(block) + this.readStates(block);
    for (const name of this.options.columns) added += this.readColumn(block, name);
    for (const { tick, subject, type, text, source, routine } of events) {
      if (routine || OF_STATES.includes(type)) continue;
      const track = subject === THE_WORLD_ID ? this.world : this.tracks[this.lookup.entityOf(subject) ?? -1];
      track?.events.push({ t: tick * this.tickSeconds, type, text, source });
      this.eventTypes.add(type);
      added++;
    }
    return added;
  }

  /** Brings every track's fixes up to what has been read. */
  catchUp(): void {
    for (const track of this.tracks) if (track.fixes.length > 0) this.fix(track);
  }

  /** A capture does not know that one is absent, only that it has not seen it. */
  private stateNamed(label: string): State {
    return getOrAdd(this.states, label, () =>
      stateNamed(this.isCapture && label === 'absent' ? UNSEEN : label),
    );
  }

  private fix({ entity, fixes }: Track): void {
    const { doors } = this;
    const at = DOOR * entity;
    if (fixes.length === 0 || doors[at + FIX + 3] < doors[at + 3])
      fixes.push({ x: doors[at], y: doors[at + 1], z: doors[at + 2], t: doors[at + 3] });
    for (let i = 0; i < 4; i++) doors[at + FIX + i] = doors[at + i];
    for (let axis = 0; axis < 3; axis++) {
      doors[at + 4 + axis] = -Infinity;
      doors[at + 7 + axis] = Infinity;
    }
  }

  private readPositions({ columns, counts, firstTick }: FrameBlock): number {
    const [x, y, z] = AXES.map((name) => columns.get(name));
    if (!x || !y || !z) return 0;
    const unit = x.info.quantum * this.options.scale;
    let added = 0;
    for (let offset = 0; offset < counts.length; offset++) {
      const t = (firstTick + offset) * this.tickSeconds;
      // Gentle curves add up, so every few ticks everyone is looked at.
      const isInner = offset % 5 !== 0 && offset < counts.length - 1;
      const bends = this.bends.fill(1).fill(0, 0, isInner ? counts[offset - 1] : 0);
      if (isInner)
        for (const { ticks } of [x, y, z])
          markBends(bends, ticks[offset - 1], ticks[offset], ticks[offset + 1], counts[offset - 1]);
      added += this.readTick(x.ticks[offset], y.ticks[offset], z.ticks[offset], counts[offset], unit, t);
    }
    return added;
  }

  /** Swinging-door compression: a position becomes a fix once no straight line from the last fix covers the next. */
  private readTick(
    xs: Int32Array,
    ys: Int32Array,
    zs: Int32Array,
    count: number,
    unit: number,
    t: number,
  ): number {
    const { doors, bends } = this;
    const { error } = this.options;
    let added = 0;
    for (let entity = 0; entity < count; entity++) {
      if (bends[entity] === 0) continue;
      const at = DOOR * entity;
      const x = xs[entity] * unit;
      const y = ys[entity] * unit;
      const z = zs[entity] * unit;
      const isFirst = Number.isNaN(doors[at + 3]);
      for (let isOpen = isFirst; !isOpen;) {
        const rate = 1 / (t - doors[at + FIX + 3]);
        const slack = error * rate;
        isOpen =
          swing(doors, at + 4, (x - doors[at + FIX]) * rate, slack) &&
          swing(doors, at + 5, (y - doors[at + FIX + 1]) * rate, slack) &&
          swing(doors, at + 6, (z - doors[at + FIX + 2]) * rate, 4 * slack);
        if (isOpen) break;
        this.fix(this.tracks[entity]);
        added++;
      }
      doors[at] = x;
      doors[at + 1] = y;
      doors[at + 2] = z;
      doors[at + 3] = t;
      if (isFirst) this.fix(this.tracks[entity]);
    }
    return added;
  }

  /** Calls back for each entity at a block's first tick, and then whenever its value changes. */
  private forChanges(block: FrameBlock, name: string, take: (track: Track, frame: Frame) => void): number {
    const ticks = block.columns.get(name)?.ticks ?? [];
    let changes = 0;
    ticks.forEach((values, offset) => {
      const before: Int32Array | undefined = ticks[offset - 1];
      if (values === before) return;
      const frame = new Frame(block, block.firstTick + offset);
      for (let entity = 0; entity < frame.count; entity++) {
        if (before && entity < before.length && values[entity] === before[entity]) continue;
        take(this.tracks[entity], frame);
        if (before) changes++;
      }
    });
    return changes;
  }

  private readStates(block: FrameBlock): number {
    const { labels = [] } = block.columns.get('state')?.info ?? {};
    const states = labels.map((label) => this.stateNamed(label));
    const hasLeaders = block.columns.get('leader')?.info.type === 'entity';
    const hasEntries = block.columns.get('entry')?.info.type === 'number';
    return this.forChanges(block, 'state', (track, frame) => {
      const { entity } = track;
      const state = states[frame.columns.get('state')?.values[entity] ?? 0] ?? this.stateNamed('absent');
      if (state === track.states.last && track.entry > 0) return;
      const t = frame.tick * this.tickSeconds;
      track.states.set(t, state);
      if (!isInWorld(state)) return;
      if (hasEntries) track.entry ||= frame.number('entry', entity);
      if (hasLeaders && track.leader < 0) track.leader = frame.number('leader', entity, -1);
      if (track.origin) return;
      const [{ x, y, z }, { scale }] = [frame.position(entity), this.options];
      track.origin = { x: x * scale, y: y * scale, z: z * scale, t };
    });
  }

  private readColumn(block: FrameBlock, name: string): number {
    return this.forChanges(block, name, ({ columns, entity }, frame) =>
      getOrAdd(columns, name, () => new Steps(null)).set(
        frame.tick * this.tickSeconds,
        shownValue(this.recording.catalogue, frame, name, entity),
      ),
    );
  }
}

/** Narrows one axis's slopes. Returns whether the new one lies within them. */
function swing(doors: Float64Array, at: number, slope: number, slack: number): boolean {
  if (slope < doors[at] || slope > doors[at + 3]) return false;
  if (slope - slack > doors[at]) doors[at] = slope - slack;
  if (slope + slack < doors[at + 3]) doors[at + 3] = slope + slack;
  return true;
}

/** A tick that lies on the line between its neighbours, to within their rounding, can be no corner. Most do. */
function markBends(
  bends: Int32Array,
  before: Int32Array,
  now: Int32Array,
  after: Int32Array,
  count: number,
): void {
  if (before === now && now === after) return;
  for (let i = 0; i < count; i++) bends[i] |= (before[i] + after[i] - 2 * now[i] + 3) >> 3;
}
