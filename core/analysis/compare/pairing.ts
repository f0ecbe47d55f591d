// Who in one run is who in the other: by id, then by name, then by entry and place.
import { groupBy } from '../../base/collections.ts';
import { ownPartOf, type SubjectId } from '../../base/ids.ts';
import { flatDistance } from '../../math/geometry.ts';
import { isSlot } from '../../recording/transients.ts';
import { assign, byCost, type Haunt, type Match, matchHaunts, type SpawnFacts } from './haunts.ts';
import type { Both, Tolerance } from './observation.ts';
import { GOOD_FIT, Motion, runOffset, spreadOver, type Voter } from './offsets.ts';
import type { TrackReader } from './track-reader.ts';
import { isInWorld, type Track } from './track.ts';

const PLACES = 16;
const PLAIN_ID = /^(creature|gameobject):\d+$/;

export class Pairing {
  readonly partners: Both<Map<Track, Track>> = [new Map(), new Map()];
  /** How much later the second run does what the first does. */
  offset = 0;
  /** An engine may hand out the same ids in another order. */
  private trustsIds: boolean | undefined;

  constructor(
    private readonly sides: Both<TrackReader>,
    private readonly tolerance: Tolerance,
    private readonly spawns: ReadonlyMap<SubjectId, SpawnFacts>,
    /** The pairs, if they are known. */
    private readonly given?: SubjectId[][],
  ) {}

  idOf(side: number, { entity }: Track): SubjectId {
    return this.sides[side].lookup.catalogue.entities[entity].id;
  }

  /** Those of a side that a comparison is about. A capture's players and objects are not what content decides. */
  comparable(side: number): Track[] {
    const { tracks, lookup } = this.sides[side];
    if (this.given) return this.given.flatMap((ids) => tracks[lookup.entityOf(ids[side]) ?? -1] ?? []);
    const [own, other] = [side, 1 - side].map((each) => this.sides[each].recording.manifest);
    const hasCapture = this.sides.some(({ isCapture }) => isCapture);
    return tracks.filter(({ entity }) => {
      if (isSlot(lookup.catalogue.entities[entity])) return false;
      const { kind } = lookup.catalogue.entities[entity];
      return kind === 'creature' || !(hasCapture || (kind === 'gameobject' && !own.trace && other.trace));
    });
  }

  /** Pairs those who can be by now, and returns the new pairs. */
  extend(): Both<Track>[] {
    const pairs = this.trustsIds === undefined ? this.begin() : [];
    for (const pair of pairs) this.join(pair);
    for (const find of this.given ? [] : [() => this.byName(), () => this.byPlace()])
      for (const pair of find()) pairs.push(this.join(pair));
    return pairs;
  }

  private join(pair: Both<Track>): Both<Track> {
    this.partners[0].set(pair[0], pair[1]);
    this.partners[1].set(pair[1], pair[0]);
    return pair;
  }

  private begin(): Both<Track>[] {
    const { sides, tolerance } = this;
    const asVoter = ([track, other]: Both<Track>): Voter => ({ track, others: [other] });
    const byId = this.byId();
    const withIds = runOffset(byId.map(asVoter), sides, tolerance);
    [this.trustsIds, this.offset] = [true, withIds.seconds];
    const areGuids = byId.some(([ours, theirs]) => ours.entry > 0 && ours.entry === theirs.entry);
    const isNear = ([ours, theirs]: Both<Track>): boolean =>
      !ours.origin || !theirs.origin || flatDistance(ours.origin, theirs.origin) < 2 * tolerance.distance;
    const isSettled =
      withIds.fit > GOOD_FIT && (byId.some(([{ fixes }]) => fixes.length > 2) || byId.every(isNear));
    if (
      byId.length > 0 &&
      (this.given || areGuids || isSettled || sides.every(({ recording }) => !recording.manifest.trace))
    )
      return byId;

    const [ours, theirs] = [this.unpaired(0), this.unpaired(1)];
    const voters = [...groupBy(this.matches(ours, theirs), ({ seen }) => seen)].map(([seen, matches]) => ({
      track: ours[seen],
      others: matches.map(({ haunt }) => theirs[haunt]),
    }));
    const named = this.byName();
    const without = runOffset(
      named.length > voters.length / 2 ? named.map(asVoter) : voters,
      sides,
      tolerance,
    );
    const isBetter =
      without.fit > Math.max(GOOD_FIT, 1.5 * withIds.fit) ||
      (withIds.fit === 1 && byId.filter(isNear).length < voters.length / 2);
    if (byId.length > 0 && !isBetter) return byId;
    [this.trustsIds, this.offset] = [false, without.seconds];
    return [];
  }

  private byId(): Both<Track>[] {
    if (this.given) {
      const [ours, theirs] = [this.comparable(0), this.comparable(1)];
      return ours.map((track, i) => [track, theirs[i]]);
    }
    const { lookup, tracks } = this.sides[1];
    const wanted = new Set(this.comparable(1));
    return this.comparable(0).flatMap((ours): Both<Track>[] => {
      const id = this.idOf(0, ours);
      const theirs = tracks[lookup.entityOf(id) ?? -1];
      // A server hands a packet's guid out again after a restart.
      const isReused = ownPartOf(id).startsWith('0x') && ours.entry !== theirs?.entry;
      return wanted.has(theirs) && !isReused ? [[ours, theirs]] : [];
    });
  }

  private unpaired(side: number): Track[] {
    return this.comparable(side).filter((track) => track.origin && !this.partners[side].has(track));
  }

  private nameOf(side: number, { entity }: Track): string | undefined {
    const { name, traceId, id } = this.sides[side].lookup.catalogue.entities[entity];
    return name === (traceId ?? id) ? undefined : name?.toLowerCase();
  }

  /** A creature's name is its entry's, and says no more than that. */
  private byName(): Both<Track>[] {
    const [ours, theirs] = [0, 1].map((side) =>
      groupBy(
        this.unpaired(side).filter(({ entry }) => entry === 0),
        (track) => this.nameOf(side, track),
      ),
    );
    return [...ours].flatMap(([name, tracks]): Both<Track>[] => {
      const others = theirs.get(name) ?? [];
      return name !== undefined && tracks.length === 1 && others.length === 1 ? [[tracks[0], others[0]]] : [];
    });
  }

  private byPlace(): Both<Track>[] {
    const [ours, theirs] = [this.unpaired(0), this.unpaired(1)];
    const motions = new Map<number, Motion>();
    const timed = this.matches(ours, theirs).map((match) => {
      const motion = motions.get(match.seen) ?? new Motion(ours[match.seen], this.sides, this.tolerance);
      motions.set(match.seen, motion);
      // Those who share a route are told apart by when they are where.
      const fit = motion.fit(theirs[match.haunt], this.offset, 'all');
      return fit > GOOD_FIT ? { ...match, cost: -3 - fit } : match;
    });
    return assign(timed.sort(byCost)).map(({ seen, haunt }) => [ours[seen], theirs[haunt]]);
  }

  private matches(ours: Track[], theirs: Track[]): Match[] {
    if (ours.length === 0 || theirs.length === 0) return [];
    const routeOf = (side: number, track: Track) => {
      const routes = track
        .routesWhile(isInWorld, this.sides[side].readTo)
        .flatMap((route) => route.slice(0, -1));
      return routes.length > 0 ? routes : [track.origin ?? track.at(0)];
    };
    // One run may have begun long before the other, so only what they can share counts.
    const seen = ours.map((track) => {
      const route = routeOf(0, track).filter(
        ({ t }, i) => i === 0 || t + this.offset <= this.sides[1].readTo,
      );
      return { places: [route[0], ...spreadOver(route, PLACES)], entry: track.entry };
    });
    const haunts = theirs.map((track): Haunt => {
      const [route, { entry }] = [routeOf(1, track), track];
      const own = {
        home: route[0],
        route: [...route, track.at(this.sides[1].readTo)],
        radius: 0,
        entries: entry ? [entry] : [],
      };
      const { isCapture, recording } = this.sides[1];
      const facts = !isCapture && !recording.manifest.trace && this.spawns.get(this.idOf(1, track));
      return facts && entry ? facts : own;
    });
    const mayBe = ({ seen: i, haunt }: Match): boolean => {
      const pair = [ours[i], theirs[haunt]];
      const [a, b] = pair.map((track, side) => this.sides[side].lookup.catalogue.entities[track.entity]);
      const [nameA, nameB] = pair.map((track, side) => (track.entry ? undefined : this.nameOf(side, track)));
      // Two spawns of one database are two, wherever they stand.
      const areSpawns = this.trustsIds && this.partners[0].size > 0 && pair.every(({ entry }) => entry > 0);
      return (
        a.kind === b.kind &&
        (nameA ?? nameB) === (nameB ?? nameA) &&
        !(areSpawns && PLAIN_ID.test(a.id) && PLAIN_ID.test(b.id))
      );
    };
    return matchHaunts(seen, haunts, this.tolerance.yard).filter(mayBe);
  }
}
