import { groupId } from '../base/events.ts';
import { Hasher } from '../math/hash.ts';
import { groundChangesOf } from '../scenario/settings.ts';
import { createColumns } from './columns.ts';
import type { EntityState, GroupState } from './state.ts';
import type { Setup, WorldState } from './world.ts';

/** The world before anything has spawned. */
export function emptyState({ definitions: { spawns, groups, pools }, ground, settings }: Setup): WorldState {
  const columns = createColumns(spawns.size);
  const entities = [...spawns.values()].map(({ id, home, heading }, entity): EntityState => {
    [columns.x[entity], columns.y[entity], columns.z[entity]] = [home.x, home.y, home.z];
    columns.heading[entity] = heading;
    return {
      id,
      draws: {},
      route: [],
      movement: { kind: 'none' },
      cause: null,
      errand: null,
      lastNode: -1,
      held: false,
      respawnCause: null,
      followers: [],
      tasks: null,
    };
  });
  const timed = groundChangesOf(settings).map(({ overlay }) => overlay);
  return {
    tick: 0,
    digest: new Hasher(),
    columns,
    entities,
    groups: [...groups.values()].map(({ id, formation }): GroupState => ({
      id: groupId(id),
      draws: {},
      groupId: id,
      dueAt: 0,
      cooldownUntil: 0,
      held: false,
      cause: null,
      placed: [],
      chosen: [],
      rolled: 0,
      squad: null,
      formation: formation ?? null,
      leader: -1,
      drifts: [],
    })),
    pools: [...pools.keys()].map((poolId) => ({ id: `pool:${poolId}`, draws: {}, poolId, chosen: [] })),
    facts: { worldstates: {}, gameEvents: [], holidays: [] },
    runningScripts: [],
    lifeChanges: [],
    overlays: ground?.overlayNames.filter((name) => !timed.includes(name)) ?? [],
  };
}
