// Compares two runs whose clocks, ids, rates and last digits need not agree. docs/compare.md has the method.
import { InputError } from '../../base/errors.ts';
import type { Unchecked } from '../../base/findings.ts';
import type { SubjectId } from '../../base/ids.ts';
import { didYouMean, formatClock, plural } from '../../base/text.ts';
import { clamp, flatDistance, type Point } from '../../math/geometry.ts';
import type { Recording } from '../../recording/recording.ts';
import { isSlot } from '../../recording/transients.ts';
import { sourceIdOf } from '../source-state.ts';
import { compareEvents, type EventRule } from './changes.ts';
import { Ledger } from './ledger.ts';
import { judgeAbsences, type Spawns } from './missing.ts';
import type { Both, Observation, Tolerance } from './observation.ts';
import { quantile } from './offsets.ts';
import { type Context, MARGIN_SECONDS, Pair } from './pair.ts';
import { Pairing } from './pairing.ts';
import type { Comparison, Distances, PairSummary } from './result.ts';
import { TrackReader } from './track-reader.ts';
import { isInWorld, Steps, type Track } from './track.ts';

export interface CompareOptions {
  /** In the first run's unit. A yard, unless given. */
  within?: number;
  withinSeconds?: number;
  /** Further columns, each with by how much its numbers may differ. */
  columns?: Record<string, number>;
  /** Who in the first run is who in the second. Nobody else is compared. */
  partners?: ReadonlyMap<SubjectId, SubjectId>;
}

export interface Run {
  recording: Recording;
  name: string;
  spawns?: Spawns;
}

/** Both runs are read until their tracks have grown by this many items, and then compared. It bounds the memory. */
const ITEMS_PER_ROUND = 400_000;
const MIN_ROUND_SECONDS = 2 * MARGIN_SECONDS;
const MAX_DISTANCES = { inAll: 1_000_000, least: 60, most: 2000 };
const PLOTTED_PAIRS = 300;
/** Every server has these, so a log that has any event is expected to have them. */
const COMMON_EVENTS = ['aggro', 'evade', 'home', 'death'];
const BY_THE_PLAYER = "they depend on what the capture's player did";
const BY_WANDERING = 'they wander or follow at random';

const rounded = (value: number): number => Number(value.toFixed(3)) + 0;

class Comparer {
  private readonly sides: Both<TrackReader>;
  private readonly tolerance: Tolerance;
  private readonly pairing: Pairing;
  private readonly ledger: Ledger;
  private readonly spawns: Spawns;
  private readonly pairs = new Map<Track, Pair>();
  private readonly visited: Both<Point[]> = [[], []];
  private context: Context | undefined;

  /** `order` says which of the runs the user gave first. */
  constructor(
    private readonly runs: Both<Run>,
    private readonly order: Both<number>,
    private readonly options: CompareOptions,
    private readonly itemsPerRound: number,
  ) {
    const { space } = runs[order[0]].recording.manifest;
    const yardOf = ({ unit, unitsPerYard }: typeof space) => unitsPerYard ?? (unit === 'yd' ? 1 : undefined);
    const yard = yardOf(space) ?? 1;
    const { within = yard, withinSeconds = 1, columns = {} } = options;
    const read = ({ recording }: Run): TrackReader => {
      const scale = yardOf(space) ? yard / (yardOf(recording.manifest.space) ?? yard) : 1;
      return new TrackReader(recording, {
        scale,
        error: Math.min(within, yard) / 20,
        columns: Object.keys(columns),
      });
    };
    this.sides = [read(runs[0]), read(runs[1])];
    // Neither can show a time more exactly than its ticks.
    const seconds = Math.max(withinSeconds, ...this.sides.map(({ tickSeconds }) => tickSeconds));
    this.tolerance = { distance: Math.max(within, yard / 200), seconds, yard };
    const simulated = [0, 1].filter((side) => runs[side].spawns && !runs[side].recording.manifest.trace);
    const rowSide = simulated.at(-1) ?? (runs[1].spawns ? 1 : runs[0].spawns ? 0 : order[0]);
    this.spawns = runs[rowSide].spawns ?? new Map();
    const given = options.partners && [...options.partners].map((ids) => order.map((side) => ids[side]));
    this.pairing = new Pairing(this.sides, this.tolerance, runs[1].spawns ?? new Map(), given);
    const voice = {
      names: this.names,
      space,
      order,
      simulated: simulated.length === 1 ? simulated[0] : undefined,
    };
    this.ledger = new Ledger(this.sides, this.tolerance, voice, rowSide);
  }

  private get names(): Both<string> {
    return [this.runs[0].name, this.runs[1].name];
  }

  async compare(onProgress?: (fraction: number) => unknown): Promise<Comparison> {
    const { sides, pairing, pairs } = this;
    do {
      await this.readRound(onProgress);
      const found = pairing.extend();
      const context = (this.context ??= this.makeContext());
      for (const tracks of found) {
        const facts = [1, 0].map((side) => this.spawns.get(pairing.idOf(side, tracks[side]))).find(Boolean);
        pairs.set(tracks[0], new Pair(tracks, facts, context));
      }
      const followers = [...pairs.values()].filter(({ leader }) => leader);
      for (const pair of pairs.values()) if (!pair.leader) pair.advance();
      for (const pair of followers) pair.advance();
      this.compareWorlds(context);
      this.forget();
    } while (!sides.every(({ isDone }) => isDone));
    return this.conclude();
  }

  private async readRound(onProgress?: (fraction: number) => unknown): Promise<void> {
    const [ours, theirs] = this.sides;
    const until = ours.readTo + MIN_ROUND_SECONDS;
    for (let items = 0; !(ours.isDone && theirs.isDone);) {
      const isBehind = theirs.readTo - this.pairing.offset < ours.readTo + MARGIN_SECONDS;
      const side = ours.isDone || (isBehind && !theirs.isDone) ? theirs : ours;
      if (
        items > this.itemsPerRound &&
        (ours.readTo >= until || ours.isDone) &&
        (side === ours || ours.isDone)
      )
        break;
      items += await side.read();
      await onProgress?.((ours.readTo + theirs.readTo) / (ours.end + theirs.end || 1));
    }
    for (const side of this.sides) side.catchUp();
  }

  private makeContext(): Context {
    const { sides, tolerance, pairing, pairs } = this;
    const [kindA, kindB] = sides.map(({ isCapture, recording }) =>
      isCapture ? 'capture' : !recording.manifest.trace,
    );
    const shareWords = kindA === kindB && kindA !== 'capture';
    const events: EventRule = {
      seconds: tolerance.seconds,
      counts: (type) =>
        kindA === kindB ||
        sides.every(({ eventTypes }) => eventTypes.has(type)) ||
        (COMMON_EVENTS.includes(type) && sides.every(({ eventTypes }) => eventTypes.size > 0)),
      watches: (side, { states }, time) =>
        time > sides[side].start + tolerance.seconds &&
        time < sides[side].end - tolerance.seconds &&
        states.at(time).activity !== 'unknown',
      tally: { agree: 0, total: 0 },
    };
    const [highA, highB] = sides.map(
      ({ tracks }) => tracks.filter(({ origin }) => origin?.z).length / tracks.length,
    );
    const { inAll, least, most } = MAX_DISTANCES;
    return {
      sides,
      tolerance,
      offset: pairing.offset,
      columns: new Map(Object.entries(this.options.columns ?? {})),
      events,
      shareWords,
      // A trace need not have heights.
      comparesHeights: Math.min(highA, highB) > 0 || Math.max(highA, highB) < 0.5,
      step: Math.max(
        0.5,
        (sides[0].end - sides[0].start) / clamp(inAll / sides[0].tracks.length, least, most),
      ),
      pairOf(side, entity) {
        const track = sides[side].tracks[entity];
        return pairs.get(side === 0 ? track : (pairing.partners[1].get(track) ?? track));
      },
      observe: (pair, observation) => {
        const { tracks, facts } = pair;
        this.ledger.add({ observation, tracks, facts, chance: this.chanceIn(pair, observation) });
      },
    };
  }

  private chanceIn(pair: Pair, { kind, values, of }: Observation): string | undefined {
    const { facts, entriesDiffer, hasWanderedApart, leader } = pair;
    const isChange = kind === 'state' || kind === 'event' || kind === 'column';
    if (isChange && this.sides[0].isCapture) return BY_THE_PLAYER;
    if (kind === 'state' ? values.some((state) => state === 'absent' || state === 'dead') : of === 'spawn') {
      const reason =
        facts?.drawnBy ?? (facts?.respawnsAtRandom ? 'their respawn times are drawn' : undefined);
      if (reason) return reason;
    }
    if (/speed|pace|formation/.test(kind) && (entriesDiffer || leader?.entriesDiffer))
      return this.entryChance(pair.entriesDiffer ? pair : (leader ?? pair));
    return hasWanderedApart && /route|place|pause|height/.test(kind) ? BY_WANDERING : undefined;
  }

  private entryChance({ facts, tracks }: Pair): string | undefined {
    const mayBe = !facts || tracks.every(({ entry }) => facts.entries.includes(entry));
    return mayBe ? 'they have drawn different entries' : undefined;
  }

  private compareWorlds({ sides, offset, events }: Context): void {
    const tracks: Both<Track> = [sides[0].world, sides[1].world];
    const to = sides.every(({ isDone }) => isDone)
      ? Infinity
      : Math.min(sides[0].readTo, sides[1].readTo - offset - MARGIN_SECONDS);
    const clocks = { lags: new Steps<Both<number>>([offset, offset]), offset };
    compareEvents(tracks, to, clocks, events, (observation) => this.ledger.add({ observation, tracks }));
  }

  private forget(): void {
    const { sides, pairing, tolerance } = this;
    sides.forEach(({ isCapture, tracks, lookup, readTo }, side) => {
      const places = this.visited[side];
      for (const fix of (isCapture && tracks[lookup.players[0]]?.routesWhile(isInWorld, readTo).flat()) || [])
        if (places.length === 0 || flatDistance(fix, places[places.length - 1]) > 5 * tolerance.yard)
          places.push(fix);
      if (sides.every(({ isDone }) => isDone)) return;
      for (const track of tracks)
        if (!pairing.partners[side].has(track)) track.forgetBefore(readTo - 2 * MIN_ROUND_SECONDS);
    });
    for (const pair of this.pairs.values()) pair.forget();
  }

  /** Those who were in the world while both runs went on, and have no partner who ever was. */
  private aloneIn(side: number): Track[] {
    const { sides, pairing } = this;
    const lastShared = sides[1 - side].end + (side === 0 ? -pairing.offset : pairing.offset);
    return pairing
      .comparable(side)
      .filter((track) => track.origin && !pairing.partners[side].get(track)?.origin)
      .filter(
        ({ origin }) =>
          sides[0].isCapture || (origin?.t ?? 0) <= Math.max(0, lastShared - this.tolerance.seconds),
      );
  }

  private noteChances(pair: Pair): void {
    const { tracks, facts, entriesDiffer, hasWanderedApart } = pair;
    const [ours, theirs] = tracks.map((track) => track.origin ?? track.at(0));
    const observation: Observation = {
      kind: 'entry',
      size: 5,
      at: [ours, theirs],
      values: [tracks[0].entry, tracks[1].entry],
    };
    if (entriesDiffer) this.ledger.add({ observation, tracks, facts, chance: this.entryChance(pair) });
    if (!hasWanderedApart) return;
    const furthest = pair.distances.reduce((most, each) => (each > most ? each : most), 0);
    const t = this.sides[0].start + Math.max(0, pair.distances.indexOf(furthest)) * (this.context?.step ?? 0);
    const at: Observation['at'] = [
      { ...ours, t },
      { ...theirs, t: t + pair.offset },
    ];
    const apart: Observation = { kind: 'range', of: 'chance', size: 0, at, values: [furthest, furthest] };
    this.ledger.add({ observation: apart, tracks, facts, chance: BY_WANDERING });
  }

  private idOf(side: number, track: Track): string {
    return sourceIdOf(this.sides[side].lookup, this.pairing.idOf(side, track));
  }

  private summaryOf({ tracks, distances, offset, offsets }: Pair): PairSummary {
    const [a, b] = this.order;
    const sorted = Float32Array.from(distances.filter((each) => !Number.isNaN(each))).sort();
    const share = (part: number): number | null =>
      sorted.length > 0 ? rounded(quantile(sorted, part)) : null;
    const apartAt = this.ledger.firstTime(tracks[0], a);
    const guids = [1, 0].map((side) => this.sides[side].lookup.catalogue.entities[tracks[side].entity].guid);
    return {
      a: this.idOf(a, tracks[a]),
      b: this.idOf(b, tracks[b]),
      guid: guids[0] ?? guids[1],
      median: share(0.5),
      p95: share(0.95),
      offsetSeconds: rounded(a === 0 ? offset : -offset),
      offsets:
        offsets.times.length > 0
          ? offsets.times.map((time, i) => {
              const lag = offsets.values[i] ?? offset;
              return a === 0 ? [rounded(time), rounded(lag)] : [rounded(time + lag), rounded(-lag)];
            })
          : undefined,
      apartAt: apartAt && rounded(apartAt),
    };
  }

  private conclude(): Comparison {
    const { sides, runs, order, tolerance, ledger, names, visited } = this;
    const [[a, b], { offset }] = [order, this.pairing];
    const pairs: Pair[] = [];
    for (const pair of this.pairs.values())
      if (pair.tracks.every(({ origin }) => origin)) pairs.push(pair);
      else ledger.drop(pair.tracks[0]);
    for (const pair of pairs) this.noteChances(pair);
    const alone: Both<Track[]> = [this.aloneIn(0), this.aloneIn(1)];
    const spawns: Both<Spawns | undefined> = [runs[0].spawns, runs[1].spawns];
    const rolledDifferently = pairs.some(({ entriesDiffer }) => entriesDiffer);
    const unchecked = this.timesLeftOut();
    for (const side of [0, 1]) {
      if (sides[side].lookup.catalogue.entities.some(isSlot))
        unchecked.push({
          what: `The transients of ${names[side]}`,
          reason: 'only "spoor diff" compares them',
        });
      const entries = judgeAbsences(
        { sides, names, spawns, alone, visited, offset, yard: tolerance.yard, rolledDifferently },
        side,
      );
      for (const entry of entries) ledger.add(entry);
      const count = alone[side].length - entries.length;
      const reason = `${names[1 - side]} may not have had them in sight`;
      if (count > 0) unchecked.push({ what: `${plural(count, 'creature')} of ${names[side]}`, reason });
    }
    const all = ledger.list();
    const differences = all.filter(({ chance }) => !chance);
    const summaries = pairs.map((pair) => this.summaryOf(pair));
    const byChance = all.filter(({ chance }) => chance);
    const plotted = new Set([...differences, ...byChance].slice(0, PLOTTED_PAIRS).map((each) => each.a?.id));
    const distancesOf = (pair: Pair): Distances => ({
      start: sides[0].start + (a === 0 ? 0 : pair.offset),
      step: this.context?.step ?? 1,
      values: pair.distances.map((each) => (Number.isNaN(each) ? null : rounded(each))),
    });
    return {
      agree: differences.length === 0 && (pairs.length > 0 || alone.flat().length === 0),
      names: [names[a], names[b]],
      within: tolerance.distance,
      unit: runs[a].recording.manifest.space.unit,
      scale: sides[b].options.scale,
      withinSeconds: tolerance.seconds,
      offsetSeconds: rounded(a === 0 ? offset : -offset),
      pairs: summaries,
      onlyA: alone[a].map((track) => this.idOf(a, track)),
      onlyB: alone[b].map((track) => this.idOf(b, track)),
      events: this.context?.events.tally ?? { agree: 0, total: 0 },
      differences,
      byChance,
      unchecked,
      distances: summaries.flatMap(({ a: id }, i): Comparison['distances'] =>
        plotted.has(id) ? [[id, distancesOf(pairs[i])]] : [],
      ),
    };
  }

  private timesLeftOut(): Unchecked[] {
    const { sides, names, tolerance } = this;
    return sides.flatMap(({ start, end, recording }, side) => {
      const [other, shift] = [sides[1 - side], (side === 0 ? -1 : 1) * this.pairing.offset];
      const parts = { first: other.start + shift - start, last: end - other.end - shift };
      const lost = recording.damage.map(({ ticks }) => ({
        what: `Ticks ${ticks.join(' to ')} of ${names[side]}`,
        reason: 'they are damaged',
      }));
      return Object.entries(parts)
        .filter(([, seconds]) => seconds > tolerance.seconds && !other.isCapture)
        .map(([part, seconds]) => ({
          what: `The ${part} ${formatClock(1000 * Math.min(seconds, end - start))} of ${names[side]}`,
          reason: `${names[1 - side]} does not reach that far`,
        }))
        .concat(lost);
    });
  }
}

async function refuseUnfit({ recording, name: file }: Run, columns: string[]): Promise<void> {
  if (recording.lastTick < 0) throw new InputError('it has no ticks to compare', { file });
  const known = columns.length > 0 ? [...(await recording.lastSoundFrame()).columns.keys()] : [];
  const unknown = columns.find((name) => !known.includes(name));
  if (unknown) throw new InputError(`it has no column "${unknown}"${didYouMean(unknown, known)}`, { file });
}

export async function compareRuns(
  a: Run,
  b: Run,
  options: CompareOptions = {},
  {
    onProgress,
    itemsPerRound = ITEMS_PER_ROUND,
  }: { onProgress?: (fraction: number) => unknown; itemsPerRound?: number } = {},
): Promise<Comparison> {
  for (const run of [a, b]) await refuseUnfit(run, Object.keys(options.columns ?? {}));
  const [isA, isB] = [a, b].map(({ recording }) => !!recording.manifest.trace?.isCapture);
  // A capture sees in glimpses, so it is the one that is followed, and the other is searched.
  const comparer =
    isB && !isA
      ? new Comparer([b, a], [1, 0], options, itemsPerRound)
      : new Comparer([a, b], [0, 1], options, itemsPerRound);
  return comparer.compare(onProgress);
}
