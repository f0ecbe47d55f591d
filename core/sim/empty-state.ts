import { groupId, type SubjectId } from '../base/events.ts';
import { openingSpawns } from '../content/world/spawns.ts';
import { Hasher } from '../math/hash.ts';
import { groundChangesOf } from '../scenario/settings.ts';
import { createColumns } from './columns.ts';
import type { Setup } from './setup.ts';
import type { EntityState, GroupState } from './state.ts';
import type { WorldState } from './world.ts';

export const emptyEntity = (id: SubjectId): EntityState => ({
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
  fight: null,
  homing: null,
  conduct: null,
  mind: null,
  magic: null,
  summoning: null,
  unit: null,
  memory: null,
});

/** The world before anything has spawned. */
export function emptyState({ definitions: { spawns, groups, pools }, ground, settings }: Setup): WorldState {
  const opening = openingSpawns(spawns);
  const columns = createColumns(opening.length);
  const entities = opening.map(({ id, home, heading, appearsAtMs = 0 }, entity): EntityState => {
    [columns.x[entity], columns.y[entity], columns.z[entity]] = [home.x, home.y, home.z];
    columns.heading[entity] = heading;
    columns.respawnAt[entity] = Math.ceil(appearsAtMs / settings.tickMs);
    return emptyEntity(id);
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
      succession: null,
    })),
    pools: [...pools.keys()].map((id) => ({ id, draws: {}, chosen: [] })),
    facts: { worldstates: {}, gameEvents: [], holidays: [], stored: {} },
    runningScripts: [],
    calls: [],
    joinings: [],
    skirmish: settings.skirmish
      ? { teams: [], modules: [], squads: [], tasks: [], tasksMade: 0, wrecks: [] }
      : null,
    lifeChanges: [],
    overlays: ground?.overlayNames.filter((name) => !timed.includes(name)) ?? [],
  };
}
