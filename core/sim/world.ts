import { eventId, type EventId, type RecordedEvent, type SubjectId } from '../base/events.ts';
import type { Definitions } from '../content/world/definitions.ts';
import type { Spawn } from '../content/world/spawns.ts';
import type { Template } from '../content/world/templates.ts';
import type { Ground } from '../ground/ground.ts';
import type { Navigator } from '../ground/routes/route.ts';
import type { Point } from '../math/geometry.ts';
import type { Hasher } from '../math/hash.ts';
import { Random, randomStream } from '../math/random.ts';
import type { Settings } from '../scenario/settings.ts';
import { type Columns, NEVER, type State, stateIndex } from './columns.ts';
import type {
  EntityState,
  Facts,
  GroupState,
  LifeChange,
  PlainState,
  PoolState,
  RunningScript,
  Subject,
} from './state.ts';

/** All that a run depends on. The same setup gives the same bits. */
export interface Setup {
  definitions: Definitions;
  ground: Ground | undefined;
  settings: Settings;
}

export type EventDraft = Omit<RecordedEvent, 'id' | 'tick' | 'subject' | 'cause'> & {
  cause?: EventId | null;
};

/** Everything that changes during a run. A snapshot is exactly this. */
export interface WorldState extends PlainState {
  tick: number;
  /** A running hash of every event, roll and tick so far. */
  digest: Hasher;
  columns: Columns;
}

/** Stands for the map in events that are about nobody in particular. It never rolls. */
const THE_WORLD: Subject = { id: 'world:the world', draws: {} };

/** Content that the state refers to by key must be there; if it is not, that is a fault of ours. */
export function required<Key, Value>(map: ReadonlyMap<Key, Value>, key: Key): Value {
  const value = map.get(key);
  if (value === undefined)
    throw new Error(`The simulation refers to ${String(key)}, which its content lacks`);
  return value;
}

/** The state of a run, with the services that every system needs. An entity is an index into its columns. */
export class World implements WorldState {
  tick: number;
  readonly digest: Hasher;
  readonly columns: Columns;
  readonly entities: EntityState[];
  readonly groups: GroupState[];
  readonly pools: PoolState[];
  readonly facts: Facts;
  runningScripts: RunningScript[];
  readonly lifeChanges: LifeChange[];
  readonly overlays: string[];

  readonly definitions: Definitions;
  readonly ground: Ground | undefined;
  readonly settings: Settings;
  readonly tickSeconds: number;
  /** For the ground as its overlays now leave it. */
  navigator: Navigator | undefined;
  /** What happened in the current tick. */
  events: RecordedEvent[] = [];
  private readonly eventCounts = new Map<Subject, number>();
  readonly poolStates: Map<number, PoolState>;
  private readonly groupStates: Map<number, GroupState>;
  private readonly entitiesById: Map<SubjectId, number>;
  private readonly pathIndexes: Map<string, number>;

  constructor({ definitions, ground, settings }: Setup, state: WorldState) {
    this.tick = state.tick;
    this.digest = state.digest;
    this.columns = state.columns;
    this.entities = state.entities;
    this.groups = state.groups;
    this.pools = state.pools;
    this.facts = state.facts;
    this.runningScripts = state.runningScripts;
    this.lifeChanges = state.lifeChanges;
    this.overlays = state.overlays;
    this.navigator = ground?.navigator(state.overlays);
    this.definitions = definitions;
    this.ground = ground;
    this.settings = settings;
    this.tickSeconds = settings.tickMs / 1000;
    this.entitiesById = new Map(state.entities.map(({ id }, entity) => [id, entity]));
    this.groupStates = new Map(state.groups.map((group) => [group.groupId, group]));
    this.poolStates = new Map(state.pools.map((pool) => [pool.poolId, pool]));
    this.pathIndexes = new Map([...definitions.paths.keys()].map((id, index) => [id, index]));
  }

  beginTick(): void {
    this.tick++;
    this.events = [];
    this.eventCounts.clear();
  }

  applyOverlay(name: string): void {
    this.overlays.push(name);
    this.navigator = this.ground?.navigator(this.overlays);
  }

  /** The fewest whole ticks that last this long. */
  ticksIn(milliseconds: number): number {
    return Math.ceil(Math.round(milliseconds) / this.settings.tickMs);
  }

  tickAfter(milliseconds: number): number {
    return Math.min(NEVER - 1, this.tick + this.ticksIn(milliseconds));
  }

  entityOf(id: SubjectId): number {
    return required(this.entitiesById, id);
  }

  /** For -1, the world. */
  subjectFor(entity: number): Subject {
    return this.entities[entity] ?? THE_WORLD;
  }

  groupState(id: number): GroupState {
    return required(this.groupStates, id);
  }

  pathIndexOf(pathId: string): number {
    return required(this.pathIndexes, pathId);
  }

  spawnOf(entity: number): Spawn {
    return required(this.definitions.spawns, this.entities[entity].id);
  }

  templateOf(entity: number): Template {
    return required(this.definitions.templates, this.columns.entry[entity]);
  }

  /** Its walk, or its run once a script has said so. */
  speedOf(entity: number): number {
    const { walkSpeed, runSpeed } = this.templateOf(entity);
    return this.columns.running[entity] ? runSpeed : walkSpeed;
  }

  positionOf(entity: number): Point {
    const { x, y, z } = this.columns;
    return { x: x[entity], y: y[entity], z: z[entity] };
  }

  setState(entity: number, state: State): void {
    this.columns.state[entity] = stateIndex(state);
  }

  /** A creature's stream. Each life has streams of its own. */
  randomOf(entity: number, purpose: string): Random {
    return this.random(this.entities[entity], purpose, this.columns.generation[entity]);
  }

  random(subject: Subject, purpose: string, generation = 0): Random {
    const wordAt = randomStream(this.settings.seed, `${subject.id}#${generation}`, purpose);
    return new Random(() => {
      const position = subject.draws[purpose] ?? 0;
      subject.draws[purpose] = position + 1;
      const word = wordAt(position);
      this.digest.word(word);
      return word;
    });
  }

  /** Records an event. Its facts are hashed; its wording and names are not. */
  emit(subject: Subject, draft: EventDraft): EventId {
    const ordinal = this.eventCounts.get(subject) ?? 0;
    this.eventCounts.set(subject, ordinal + 1);
    const id = eventId(this.tick, subject.id, ordinal);
    this.events.push({ ...draft, id, tick: this.tick, subject: subject.id, cause: draft.cause ?? undefined });

    const { digest } = this;
    digest.text(id).text(draft.type);
    for (const value of Object.values(draft.data ?? {})) {
      if (typeof value === 'number') digest.number(value);
      else digest.text(value);
    }
    for (const { verdict, score = 0 } of draft.decision?.candidates ?? []) digest.text(verdict).number(score);
    return id;
  }
}
