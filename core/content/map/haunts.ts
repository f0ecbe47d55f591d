// Where each spawn is to be found, and whether two can be there at once.
import { getOrAdd } from '../../base/collections.ts';
import type { SubjectId } from '../../base/ids.ts';
import type { Point } from '../../math/geometry.ts';
import { nearestOn } from '../../math/polyline.ts';
import type { ContentRows } from '../rows/rows.ts';
import { LINK } from '../world/links.ts';
import { type Path, pathOf } from '../world/paths.ts';
import { entriesOf, type Spawn } from '../world/spawns.ts';
import type { Definitions } from './definitions.ts';

export class Haunts {
  /** The creatures that can appear. */
  readonly creatures: Spawn[];
  private readonly maps = new Map<Spawn, number>();

  constructor(
    private readonly rows: ContentRows,
    private readonly definitions: Definitions,
  ) {
    this.creatures = [...definitions.spawns.values()].filter(
      ({ kind, withheld }) => kind === 'creature' && !withheld,
    );
  }

  mapOf = (spawn: Spawn): number =>
    getOrAdd(this.maps, spawn, () => this.rows.find(spawn.source)?.number('map') ?? 0);

  /** Its own, or else its group's. */
  entriesOf(spawn: Spawn): number[] {
    const own = entriesOf(spawn);
    const { entries = [], squads = [] } = this.definitions.groupOf.get(spawn.id) ?? {};
    return own.length > 0
      ? own
      : [
          ...entries.map(({ entry }) => entry),
          ...squads.flatMap((squad) => squad.entries.get(spawn.id) ?? []),
        ];
  }

  /** Whom it follows, in a formation or by a link. */
  leaderOf({ id }: Spawn): Spawn | undefined {
    const { groupOf, linksFrom, spawns } = this.definitions;
    const { formation, members = [] } = groupOf.get(id) ?? {};
    const isLed = formation && members.some((member) => member.id === id && member.slot > 0);
    const leader = isLed
      ? members.find(({ slot }) => slot === 0)?.id
      : linksFrom.get(id)?.find(({ flags }) => flags & LINK.follow)?.master;
    return spawns.get(leader ?? '');
  }

  /** The path that it walks from the start. A follower has none. */
  pathOf(spawn: Spawn): Path | undefined {
    const { formation, members = [] } = this.definitions.groupOf.get(spawn.id) ?? {};
    const leads = formation && members.some(({ id, slot }) => id === spawn.id && slot === 0);
    const { movement } = leads ? formation : spawn;
    if (movement === 'stand' || movement === 'wander' || this.leaderOf(spawn)) return undefined;
    return leads ? this.definitions.paths.get(formation.pathId) : pathOf(spawn, this.definitions.paths);
  }

  /** It keeps within its wander radius of this line. */
  routeOf(spawn: Spawn): Point[] {
    const leader = this.leaderOf(spawn) ?? spawn;
    return [spawn.home, ...(this.pathOf(leader)?.nodes ?? [leader.home])];
  }

  /** The nearest that two come, seen from above. */
  gapBetween(a: Spawn, b: Spawn): number {
    const [ours, theirs] = [this.routeOf(a), this.routeOf(b)];
    const nearest = (points: Point[], line: Point[]): number =>
      points.reduce((least, point) => Math.min(least, nearestOn(line, point).distance), Infinity);
    return Math.max(
      0,
      Math.min(nearest(ours, theirs), nearest(theirs, ours)) - a.wanderRadius - b.wanderRadius,
    );
  }

  /** Whether nothing chooses between them: no mask, event, pool, chance or condition. */
  appearTogether(a: Spawn, b: Spawn): boolean {
    const share = (column: string): boolean => {
      const [ours, theirs] = [a, b].map(({ source }) => this.rows.find(source)?.cell(column) ?? -1);
      return (Number(ours) & Number(theirs)) !== 0;
    };
    const [eventsA, eventsB] = [a, b].map(({ gameEvents }) => gameEvents.map(({ event }) => event).join());
    return (
      share('spawnMask') &&
      share('phaseMask') &&
      eventsA === eventsB &&
      this.isCertain(a.id) &&
      this.isCertain(b.id)
    );
  }

  /** Whether it spawns every time. */
  isCertain(id: SubjectId): boolean {
    const { groupOf, poolOf, linksFrom } = this.definitions;
    const group = groupOf.get(id);
    const isDrawn =
      group?.spawnsMembers &&
      (group.maxCount < group.members.length ||
        group.conditionId + group.expressionId + group.squads.length > 0 ||
        group.members.some((member) => member.id === id && member.chance > 0));
    return (
      !isDrawn && !poolOf.has(id) && !linksFrom.get(id)?.some(({ flags }) => flags & LINK.heldWhileAlive)
    );
  }
}
