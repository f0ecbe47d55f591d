import { THRESHOLDS } from '../base/checks.ts';
import { PLACING_EVENT } from '../base/events.ts';
import { type Entity, type EventId, THE_WORLD_ID, type Tick } from '../base/ids.ts';
import { compareText } from '../base/text.ts';
import { length2, lerp } from '../math/geometry.ts';
import { bearing } from '../math/trig.ts';
import { LATENESS_COLUMN } from '../recording/frame.ts';
import type { TickRecord } from '../recording/writer.ts';
import { type Clock, latenessOf, tickAt } from './clock.ts';
import { TraceColumns } from './columns.ts';
import { Cursor, type Member, sizeOf } from './crowd.ts';
import { FieldWriter } from './field-writer.ts';
import { TRACE_LIMITS } from './limits.ts';
import type { Instant, Timed } from './line-queue.ts';
import { Narrator } from './narrator.ts';
import { THINNED } from './options.ts';
import type { TraceReading } from './reading.ts';
import { Roster, type TraceContent } from './roster.ts';
import { RunningTree } from './running-tree.ts';
import { ABSENT, leaves, type Sample } from './sample.ts';
import { Sketchpad } from './sketchpad.ts';
import { TickHash } from './tick-hash.ts';
import { FIRST_PATIENCE_SECONDS, Track } from './track.ts';

/** More than a turn either way is unlikely in radians. */
const MAX_RADIANS = 13;

/** How often slots are freed, and for how long one is empty by then, so that nothing takes the next for the last. */
const [VACATING_SECONDS, REST_SECONDS] = [5, 2];

/** What is known before the first line is recorded. */
export interface Setting {
  /** The height of the ground, for a trace that gives none. */
  heightAt?(x: number, y: number): number | undefined;
  content?: TraceContent;
  /** When a transient has its last line. Undefined for any other id. */
  lastTimeOfTransient?(id: string): number | undefined;
  /** Whether transients stay in the hash once their slots have gone to others. */
  hashesDeparted?: boolean;
}

/** Those of the last crowd that have the same place in this one. */
const keptTracks = (tracks: (Track | undefined)[], ids: string[]): (Track | undefined)[] =>
  ids.map((id, i) => (tracks[i]?.id === id ? tracks[i] : undefined));

/** Turns lines, at any times, into one whole state for each tick. */
export class Timeline {
  readonly roster: Roster;
  /** The next tick to be made. */
  tick = 0;
  /** How far the lines that have been added reach. */
  readonly latest: Instant = { tick: -1, frame: 0 };
  /** How many lines wait for their tick. */
  waiting = 0;
  /** In ticks, how long an entity that is still there may have no line. */
  longestSilence: number;
  /** No more lines will come. */
  isOver = false;
  private readonly columns: TraceColumns;
  private readonly fields: FieldWriter;
  private readonly narrator = new Narrator((line) => this.reading.refOf(line));
  private readonly sketchpad: Sketchpad;
  private readonly hash: TickHash;
  private readonly ticksPerSecond: number;
  private readonly tracks = new Map<string, Track>();
  private readonly world = new Track('');
  /** In the order of their coming. */
  private started: Track[] = [];
  private arriving: { track: Track; tick: Tick; line: number }[] = [];
  /** The members of the last crowd. */
  private crowd: { ids: string[]; tracks: (Track | undefined)[]; timed?: Timed } = { ids: [], tracks: [] };
  private readonly restTicks: number;
  private suspectsDegrees = false;
  private isAnyLate = false;

  constructor(
    private readonly reading: TraceReading,
    readonly clock: Clock,
    private readonly setting: Setting,
  ) {
    this.ticksPerSecond = 1000 / clock.tickMs;
    this.roster = new Roster(reading, setting.content);
    this.hash = new TickHash(this.roster, setting.hashesDeparted);
    this.restTicks = Math.ceil(REST_SECONDS * this.ticksPerSecond);
    this.columns = new TraceColumns(reading.space);
    this.fields = new FieldWriter(reading, this.columns, this.roster);
    this.longestSilence =
      Math.ceil((reading.settings.timeout ?? FIRST_PATIENCE_SECONDS) * this.ticksPerSecond) + 1;
    this.sketchpad = new Sketchpad(this.ticksPerSecond, (category) => this.roster.noteCategory(category));
  }

  /** Those whose first line still waits are counted too. */
  get idCount(): number {
    return this.tracks.size;
  }

  /** Of a crowd, the members `from` and before `to`. They must be added in order. */
  add(sample: Sample, from = 0, to = sizeOf(sample)): void {
    const { reading, latest } = this;
    const { crowd } = sample;
    const lineOf = (member: number): number => sample.line + member * (crowd?.lineStep ?? 0);
    const due = tickAt(this.clock, sample.time);
    if (due > TRACE_LIMITS.ticks) {
      for (let i = from; i < to; i++)
        reading.reject(`its time falls on tick ${due}, and the limit is ${TRACE_LIMITS.ticks}`, lineOf(i));
      return;
    }
    for (let i = from; due < this.tick && i < to; i++) {
      const text = `it is for tick ${due}, and is recorded at ${this.tick}`;
      reading.warn('Lines came after their tick was written', text, lineOf(i));
    }
    const tick = Math.max(due, this.tick);
    if (tick > latest.tick) [latest.tick, latest.frame] = [tick, latest.frame + 1];
    // A crowd may come in several parts.
    const { timed: before } = this.crowd;
    const timed =
      before?.sample === sample && before.tick === tick && before.frame === latest.frame
        ? before
        : {
            sample,
            tick,
            frame: latest.frame,
            cursor: crowd && new Cursor(sample, crowd),
            following: undefined,
          };
    if (!crowd)
      (sample.id === undefined ? this.world : this.trackOf(sample.id, tick, sample.line)).add(timed, 0);
    else {
      if (this.crowd.ids !== crowd.ids)
        this.crowd = { ids: crowd.ids, tracks: keptTracks(this.crowd.tracks, crowd.ids) };
      else if (before && before !== timed) before.following = timed;
      this.crowd.timed = timed;
      const { ids, tracks } = this.crowd;
      for (let i = from; i < to; i++) (tracks[i] ??= this.trackOf(ids[i], tick, lineOf(i))).add(timed, i);
    }
    if ((this.waiting += to - from) > TRACE_LIMITS.linesPerTick)
      reading.fail(
        `more than ${TRACE_LIMITS.linesPerTick} lines fall on tick ${tick}, which is the limit`,
        lineOf(to - 1),
      );
  }

  step(): TickRecord {
    const { tick, narrator, ticksPerSecond, isOver } = this;
    if (tick % Math.ceil(VACATING_SECONDS * ticksPerSecond) === 0) this.vacate();
    this.admit();
    for (let due = this.world.takeDue(tick); due; due = this.world.takeDue(tick), this.waiting--) {
      narrator.tellOf(THE_WORLD_ID, due);
      if (due.shapes) this.sketchpad.draw(undefined, tick, due.shapes);
    }
    const rule = { ticksPerSecond, timeout: this.reading.settings.timeout, isOver };
    for (const track of this.started) {
      for (let due = track.takeDue(tick); due; due = track.takeDue(tick), this.waiting--)
        this.apply(track, due);
      if (track.tree)
        for (const [column, status] of track.tree.endTick())
          this.columns.field(column, 'label').setLabel(track.entity, status);
      if (!track.last || track.last.tick === tick) continue;
      if (track.hasLeft(tick, this.latest, rule)) this.timeOut(track, track.last);
      else this.glide(track);
    }
    const [count, events, columns] = [this.roster.entities.length, narrator.endTick(), this.columns.all];
    this.tick++;
    return {
      hash: this.hash.next(columns, events),
      count,
      columns: columns.map(({ info, values }) => ({ info, values, mayBeEmpty: true })),
      events,
      shapes: this.sketchpad.showing(tick),
      transients: this.roster.transients,
    };
  }

  private trackOf(id: string, tick: Tick, line: number): Track {
    let track = this.tracks.get(id);
    if (track) return track;
    this.tracks.set(id, (track = new Track(id)));
    this.arriving.push({ track, tick, line });
    return track;
  }

  /** In order of id, so that the order of a tick's lines does not matter. */
  private admit(): void {
    const due = this.arriving.filter(({ tick }) => tick <= this.tick);
    if (due.length === 0) return;
    this.arriving = this.arriving.filter(({ tick }) => tick > this.tick);
    due.sort(({ track: a }, { track: b }) => a.id.length - b.id.length || compareText(a.id, b.id));
    for (const { track, line } of due) {
      const lastTime = this.setting.lastTimeOfTransient?.(track.id);
      track.expiresAt = lastTime === undefined ? undefined : tickAt(this.clock, lastTime) + this.restTicks;
      track.entity =
        lastTime === undefined
          ? this.roster.indexOf(track.id, line)
          : this.roster.lodge(track.id, line, this.tick);
      track.subject = this.roster.entities[track.entity].id;
      this.columns.reserve(this.roster.entities.length);
      this.started.push(track);
      const path = this.setting.content?.spawns.get(track.id)?.path;
      if (path !== undefined && !this.reading.fieldTypes.has('path'))
        this.columns.field('path', 'path').values[track.entity] = path;
    }
  }

  /** Frees the slots of the transients that are long gone. */
  private vacate(): void {
    const isGone = ({ last, expiresAt = Infinity }: Track): boolean => !last && expiresAt <= this.tick;
    const gone = this.started.filter(isGone);
    if (gone.length === 0) return;
    this.started = this.started.filter((track) => !isGone(track));
    for (const { id, entity } of gone) {
      this.tracks.delete(id);
      this.narrator.forget(this.roster.entities[entity].id);
      this.sketchpad.erase(entity);
      for (const column of this.columns.all) column.values[entity] = column.empty;
    }
    this.roster.vacate(gone.map(({ entity }) => entity));
  }

  private apply(track: Track, sample: Sample | Member): void {
    const { entity } = track;
    const { state, alive } = this.columns;
    const { subject } = track;
    const was = state.labelOf(entity);
    if (sample.x !== undefined && track.last && sample.play !== track.last.play)
      this.narrator.tell(subject, sample.line, {
        type: 'restart',
        text: 'Starts again, with the game',
        aside: true,
      });
    const cause = this.runTree(track, sample, this.narrator.tellOf(subject, sample));
    this.identify(track, sample);
    if (sample.replaces)
      for (const name of sample.replaces)
        for (const column of this.columns.within(name))
          if (column !== alive) column.values[entity] = column.empty;
    for (const field of sample.fields) this.fields.set(track, field[0], field[1], sample.line);
    if ('among' in sample) this.fields.setFromCrowd(track, sample);
    if (sample.x !== undefined || sample.shapes) this.sketchpad.draw(entity, this.tick, sample.shapes);
    if (sample.x !== undefined) this.place(track, sample);
    if (leaves(sample)) return this.remove(track, 'Leaves', sample.line, cause);
    if (sample.state !== undefined && sample.state !== track.state)
      [track.state, track.isDead] = [sample.state, sample.state.toLowerCase() === 'dead'];
    if (!track.last) return;
    alive.values[entity] = Number(track.alive ?? !track.isDead);
    if (track.state === was) return;
    this.fields.setLabel(state, entity, track.state, sample.line);
    if (state.labelOf(entity) === was) return;
    const text =
      was === ABSENT
        ? `Appears${sample.state ? ` in state ${track.state}` : ''}`
        : `Goes from ${was} to ${track.state}`;
    const type = was === ABSENT ? 'appear' : 'state';
    this.narrator.tell(subject, sample.line, { type, text, cause, data: { state: track.state } });
  }

  private runTree(track: Track, { tree: said, line }: Sample, cause?: EventId): EventId | undefined {
    const tree = said && this.reading.trees.get(said.name);
    if (!tree) return cause;
    const { entity } = track;
    if (track.tree?.tree !== tree) {
      if (!track.tree) this.roster.amend(entity, { tree: tree.name });
      for (const { column } of [...(track.tree?.tree.nodes ?? []), ...tree.nodes])
        this.columns.field(column, 'label').setLabel(entity, '');
      track.tree = new RunningTree(tree);
    }
    const { id } = this.roster.entities[entity];
    return track.tree.apply(said.changes, (telling) => this.narrator.tell(id, line, telling), cause);
  }

  private identify(track: Track, { name, kind, group, line }: Sample): void {
    const { roster } = this;
    const { entity } = track;
    if (kind && kind !== roster.entities[entity].kind) roster.amend(entity, { kind });
    if (name !== undefined && name !== track.name) {
      if (track.name === undefined) roster.amend(entity, { name });
      else this.fields.setLabel(this.columns.field('name', 'label'), entity, name, line);
      track.name = name;
    }
    if (group === undefined || group === track.group) return;
    if (track.group === undefined) roster.amend(entity, { group: roster.groupIdOf(group) });
    else {
      const joining = { type: 'group', text: `Joins group ${group}`, data: { group }, aside: true };
      this.narrator.tell(roster.entities[entity].id, line, joining);
      const text = `${track.id} joins ${group}, which is kept as an event`;
      this.reading.note('unsupported', 'An entity is listed under its first group', text, line);
    }
    track.group = group;
  }

  private place(track: Track, sample: Sample): void {
    const { x = 0, y = 0, z, heading, line, time } = sample;
    const { entity, last } = track;
    const { reading, columns, tick } = this;
    if (last?.tick === tick) {
      const text = `${track.id} has ${reading.describeLine(last.line)} at tick ${tick} too. A higher --rate keeps different times apart`;
      reading.warn(THINNED, text, line);
    }
    track.hasMoved ||= !!last && (last.x !== x || last.y !== y);
    this.setLateness(entity, reading.isCapture ? 0 : latenessOf(this.clock, time, tick));
    track.hasHeading ||= heading !== undefined;
    this.moveTo(track, x, y, z);
    if (heading !== undefined) columns.heading.values[entity] = heading;
    if (!this.suspectsDegrees && !reading.space.heading?.degrees && Math.abs(heading ?? 0) > MAX_RADIANS) {
      this.suspectsDegrees = true;
      const text = 'they are read as radians. --angles degrees says otherwise';
      reading.warn('Headings look like degrees', text, line);
    }
    if (!last && !this.roster.entities[entity].home)
      this.roster.amend(entity, { home: { x, y, z: columns.z.values[entity] } });
    track.hear(tick, sample);
    this.longestSilence = Math.max(this.longestSilence, track.patience + 1);
  }

  private setLateness(entity: Entity, seconds: number): void {
    if (!(seconds || this.isAnyLate) || this.reading.fieldTypes.has(LATENESS_COLUMN)) return;
    this.isAnyLate = true;
    this.columns.field(LATENESS_COLUMN, 'number').setNumber(entity, seconds);
  }

  /** One that gives no heading faces the way it goes, and one that gives no height keeps to the ground. */
  private moveTo({ entity, hasHeading, last }: Track, x: number, y: number, z: number | undefined): void {
    const { columns } = this;
    const dx = x - columns.x.values[entity];
    const dy = y - columns.y.values[entity];
    if (last && !hasHeading && (dx !== 0 || dy !== 0)) columns.heading.values[entity] = bearing(dx, dy);
    columns.x.values[entity] = x;
    columns.y.values[entity] = y;
    columns.z.values[entity] = z ?? this.setting.heightAt?.(x, y) ?? columns.z.values[entity];
  }

  /** Between two lines it moves in a straight line, unless that would smooth a jump away. */
  private glide(track: Track): void {
    const { entity, next } = track;
    const { x, y, z, events } = next?.sample ?? {};
    if (!next || x === undefined || y === undefined || events?.some(({ type }) => PLACING_EVENT.test(type)))
      return;
    if (next.sample.play !== track.last?.play) return;
    const [fromX, fromY, fromZ] = [this.columns.x, this.columns.y, this.columns.z].map(
      ({ values }) => values[entity],
    );
    const [early, late] = [
      this.columns.existing(LATENESS_COLUMN)?.values[entity] ?? 0,
      this.reading.isCapture ? 0 : latenessOf(this.clock, next.sample.time, next.tick),
    ].map((seconds) => seconds * this.ticksPerSecond);
    const fraction = (1 - early) / (next.tick + late - this.tick + 1 - early);
    const speed = length2(x - fromX, y - fromY) * fraction * this.ticksPerSecond;
    if (speed > THRESHOLDS.jumpSpeed[0] * (this.reading.space.unitsPerYard ?? 1)) return;
    const height = z === undefined ? z : lerp(fromZ, z, fraction);
    this.moveTo(track, lerp(fromX, x, fraction), lerp(fromY, y, fraction), height);
    this.setLateness(entity, 0);
  }

  /** One that never moved, or that comes back, may only have had nothing to say. */
  private timeOut(track: Track, { line, play }: Pick<Sample, 'line' | 'play'>): void {
    if (
      this.reading.settings.timeout === undefined &&
      (track.next ? track.next.sample.play === play : !track.hasMoved)
    ) {
      const text = `${track.id} is taken to leave at tick ${this.tick}. If the trace logs only changes, a long --timeout keeps it`;
      this.reading.warn('Entities fall silent', text, line);
    }
    this.remove(track, 'Leaves, as its lines stop', line);
  }

  private remove(track: Track, text: string, line: number, cause?: EventId): void {
    const [{ entity }, { columns }] = [track, this];
    if (!track.last) return;
    track.last = undefined;
    if (track.expiresAt !== undefined)
      track.expiresAt = Math.max(track.expiresAt, this.tick + this.restTicks);
    const emptied = [columns.state, columns.alive, columns.existing('moving'), columns.existing('target')];
    for (const column of emptied) if (column) column.values[entity] = column.empty;
    this.sketchpad.erase(entity);
    this.narrator.tell(this.roster.entities[entity].id, line, { type: 'leave', text, cause });
  }
}
