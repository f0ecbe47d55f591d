import type { Frame } from '../recording/frame.ts';
import type { Cast } from './cast.ts';

/** One entity at one tick, as `spoor state` prints it. */
export interface EntityState {
  id: string;
  kind: string;
  guid?: number;
  name: string;
  x: number;
  y: number;
  z: number;
  heading: number;
  alive: boolean;
  state: string;
  moving: boolean;
  entry?: number;
  /** How many times it has spawned. */
  generation?: number;
  /** The tick at which its timer runs out, while one is running. */
  respawnAt?: number;
  ai?: string;
  task?: string;
  group?: number;
  /** 0 for the current leader. */
  slot?: number;
  leader?: string;
  path?: string;
  waypoint?: number;
  level?: number;
  /** Shares, from 0 to 1. */
  health?: number;
  mana?: number;
  phase?: number;
  combat?: string;
  target?: string;
  owner?: string;
}

const NO_TIMER = 0x7fffffff;

export function entityState(cast: Cast, frame: Frame, entity: number): EntityState {
  const { entities, paths } = cast.catalogue;
  const { id, kind, guid, group } = entities[entity];
  const number = (column: string, fallback = 0): number => frame.number(column, entity, fallback);
  const path = paths[number('path', -1)]?.id;
  return {
    id,
    kind,
    guid,
    name: cast.nameOf(entity, frame),
    ...frame.position(entity),
    heading: number('heading'),
    alive: number('alive', 1) === 1,
    state: frame.label('state', entity),
    moving: number('moving') === 1,
    entry: number('entry') > 0 ? number('entry') : undefined,
    generation: number('generation') || undefined,
    respawnAt:
      number('respawnAt') > frame.tick && number('respawnAt') < NO_TIMER ? number('respawnAt') : undefined,
    ai: frame.label('ai', entity) || undefined,
    task: frame.label('task', entity) || undefined,
    group,
    slot: number('slot', -1) < 0 ? undefined : number('slot'),
    leader: entities[number('leader', -1)]?.id,
    path,
    waypoint: path ? number('waypoint') : undefined,
    level: number('level') || undefined,
    health: number('level') > 0 ? number('health') : undefined,
    mana: number('mana') || undefined,
    phase: number('phase') || undefined,
    combat: frame.label('combat', entity) || undefined,
    target: entities[number('target', -1)]?.id,
    owner: entities[number('owner', -1)]?.id,
  };
}
