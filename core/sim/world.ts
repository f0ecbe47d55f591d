import type { Armies } from '../ai/groups/armies.ts';
import type { CallOutTrace, Skirmish } from '../ai/groups/state.ts';
import type { LuaVm } from '../ai/lua/vm.ts';
import type { UserCode } from '../ai/user/user-code.ts';
import { getOrAdd } from '../base/collections.ts';
import { NEVER } from '../base/columns.ts';
import {
  eventId,
  type EventId,
  mention,
  type RecordedEvent,
  type RowRef,
  type SubjectId,
  THE_WORLD_ID,
} from '../base/events.ts';
import type { Definitions } from '../content/world/definitions.ts';
import type { Spawn, SpawnKind } from '../content/world/spawns.ts';
import { fallbackTemplate, type Template } from '../content/world/templates.ts';
import type { Ground } from '../ground/ground.ts';
import type { Navigator } from '../ground/routes/route.ts';
import { length2, length3, type Point } from '../math/geometry.ts';
import type { Hasher } from '../math/hash.ts';
import { Random, randomStream } from '../math/random.ts';
import type { Actor } from '../scenario/actors.ts';
import { actorsOf } from '../scenario/cast-actors.ts';
import type { Settings } from '../scenario/settings.ts';
import { type Columns, growColumns, type State, stateIndex } from './columns.ts';
import { emptyEntity } from './empty-state.ts';
import { Neighbours } from './neighbours.ts';
import { type Profile, profileFor } from './profile.ts';
import type { Content, Setup } from './setup.ts';
import type { Signal, SummonRequest } from './signals.ts';
import type {
  Call,
  EntityState,
  Facts,
  GroupState,
  Joining,
  LifeChange,
  PlainState,
  PoolState,
  RunningScript,
  Subject,
} from './state.ts';
import { spawnOfSummon } from './summoned-spawn.ts';
import type { Summoning } from './unit-state.ts';

/** Why something happens, in words that can follow a verb. */
export interface Reason {
  text: string;
  source?: RowRef;
  cause?: EventId | null;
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
  lua?: LuaVm;
}

/** Stands for the map in events that are about nobody in particular. */
const THE_WORLD: Subject = { id: THE_WORLD_ID, draws: {} };

/** Gameobjects have entries of their own, in the same range as creatures'. */
const OBJECT_TEMPLATE = fallbackTemplate(0);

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
  calls: Call[];
  joinings: Joining[];
  readonly skirmish: Skirmish | null;
  readonly lua: LuaVm | undefined;
  readonly lifeChanges: LifeChange[];
  readonly overlays: string[];

  definitions: Definitions;
  readonly edits: NonNullable<Setup['edits']>;
  readonly ground: Ground | undefined;
  readonly settings: Settings;
  readonly code: UserCode | undefined;
  armies: Armies | undefined;
  readonly tickSeconds: number;
  readonly neighbours: Neighbours;
  /** For the ground as its overlays now leave it. */
  navigator: Navigator | undefined;
  /** No group is due before this tick, which saves looking at each. */
  groupsDueAt = 0;
  /** What happened in the current tick. */
  events: RecordedEvent[] = [];
  /** These are empty between ticks. */
  readonly signals: Signal[] = [];
  readonly summonRequests: SummonRequest[] = [];
  /** By team, the enemies that it has been found to see in this tick. */
  readonly sightings = new Map<number, number[]>();
  /** Set this to keep each group's latest call-outs. It changes nothing else. */
  traces: Map<number, CallOutTrace[]> | undefined;
  /** The entities that are the scenario's actors. */
  readonly actorEntities: number[];
  private readonly actors: Actor[];
  private readonly spawns: Spawn[];
  /** These two follow from the spawns and the entry column. They save the tick from fetching each spawn. */
  private readonly kinds: SpawnKind[];
  private readonly profiles: (Profile | undefined)[];
  private readonly profilesByTemplate = new Map<Template, Profile>();
  private readonly eventCounts = new Map<Subject, number>();
  readonly poolStates: Map<SubjectId, PoolState>;
  private readonly groupStates: Map<number, GroupState>;
  private readonly entitiesById: Map<SubjectId, number>;
  private readonly pathIndexes: Map<string, number>;

  constructor(setup: Setup, state: WorldState) {
    const { ground, settings, code, edits = [] } = setup;
    const { definitions, armies } = edits.findLast(({ tick }) => tick <= state.tick) ?? setup;
    this.edits = edits;
    this.tick = state.tick;
    this.digest = state.digest;
    this.columns = state.columns;
    this.entities = state.entities;
    this.groups = state.groups;
    this.pools = state.pools;
    this.facts = state.facts;
    this.runningScripts = state.runningScripts;
    this.calls = state.calls;
    this.joinings = state.joinings;
    this.lifeChanges = state.lifeChanges;
    this.overlays = state.overlays;
    this.navigator = ground?.navigator(state.overlays);
    this.definitions = definitions;
    this.ground = ground;
    this.settings = settings;
    this.code = code;
    this.armies = armies;
    this.skirmish = state.skirmish;
    this.lua = state.lua;
    this.tickSeconds = settings.tickMs / 1000;
    this.neighbours = new Neighbours(state.columns);
    this.actors = actorsOf(settings);
    this.spawns = state.entities.map(({ id, summoning }) =>
      summoning ? spawnOfSummon(id, summoning) : required(definitions.spawns, id),
    );
    this.kinds = this.spawns.map(({ kind }) => kind);
    this.profiles = this.spawns.map(() => undefined);
    this.actorEntities = this.spawns.flatMap(({ actor }, entity) => (actor === undefined ? [] : entity));
    this.entitiesById = new Map(state.entities.map(({ id }, entity) => [id, entity]));
    this.groupStates = new Map(state.groups.map((group) => [group.groupId, group]));
    this.poolStates = new Map(state.pools.map((pool) => [pool.id, pool]));
    this.pathIndexes = new Map([...definitions.paths.keys()].map((id, index) => [id, index]));
  }

  beginTick(): void {
    this.tick++;
    this.events = [];
    this.eventCounts.clear();
    this.sightings.clear();
    this.neighbours.invalidate();
  }

  /** The columns are replaced, so no system may be running. */
  addEntity(state: EntityState): number {
    const entity = this.entities.push(state) - 1;
    this.entitiesById.set(state.id, entity);
    growColumns(this.columns, this.entities.length);
    this.columns.respawnAt[entity] = 0;
    return entity;
  }

  /** Adds a spawn that was left out at the start, so that the ticks before it are the same with or without it. */
  addSpawn(id: SubjectId): number {
    const entity = this.addEntity(emptyEntity(id));
    this.setSpawn(entity, required(this.definitions.spawns, id));
    this.actorEntities.push(entity);
    return entity;
  }

  takeContent({ definitions, armies }: Content): void {
    this.definitions = definitions;
    this.armies = armies;
    this.entities.forEach(({ id, summoning }, entity) => {
      this.setSpawn(entity, summoning ? this.spawns[entity] : required(definitions.spawns, id));
    });
  }

  setSummoning(entity: number, summoning: Summoning): void {
    this.entities[entity].summoning = summoning;
    this.setSpawn(entity, spawnOfSummon(this.entities[entity].id, summoning));
  }

  private setSpawn(entity: number, spawn: Spawn): void {
    this.spawns[entity] = spawn;
    this.kinds[entity] = spawn.kind;
    this.profiles[entity] = undefined;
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

  findEntity(id: SubjectId): number | undefined {
    return this.entitiesById.get(id);
  }

  /** For -1, the world. */
  subjectFor(entity: number): Subject {
    return entity < 0 ? THE_WORLD : this.entities[entity];
  }

  groupState(id: number): GroupState {
    return required(this.groupStates, id);
  }

  /** Has it consider spawning again. */
  wakeGroup(state: GroupState): void {
    this.groupsDueAt = state.dueAt = this.tick;
  }

  pathIndexOf(pathId: string): number {
    return required(this.pathIndexes, pathId);
  }

  spawnOf(entity: number): Spawn {
    return this.spawns[entity];
  }

  actorOf(entity: number): Actor | undefined {
    if (this.actors.length === 0) return undefined;
    const { actor } = this.spawns[entity];
    return actor === undefined ? undefined : this.actors[actor];
  }

  isPlayer(entity: number): boolean {
    return entity >= 0 && this.kinds[entity] === 'player';
  }

  isObject(entity: number): boolean {
    return this.kinds[entity] === 'gameobject';
  }

  /** For the text of an event. */
  mention(entity: number): string {
    return mention(this.subjectFor(entity).id);
  }

  distanceBetween(a: number, b: number): number {
    const { x, y, z } = this.columns;
    return length3(x[b] - x[a], y[b] - y[a], z[b] - z[a]);
  }

  flatDistanceBetween(a: number, b: number): number {
    const { x, y } = this.columns;
    return length2(x[b] - x[a], y[b] - y[a]);
  }

  templateOf(entity: number): Template {
    return this.profileOf(entity).template;
  }

  profileOf(entity: number): Profile {
    const known = this.profiles[entity];
    return known?.template.entry === this.columns.entry[entity] ? known : this.findProfile(entity);
  }

  private findProfile(entity: number): Profile {
    const [own, entry] = [this.spawns[entity].template, this.columns.entry[entity]];
    const template =
      own?.entry === entry
        ? own
        : this.isObject(entity)
          ? OBJECT_TEMPLATE
          : required(this.definitions.templates, entry);
    const profile = getOrAdd(this.profilesByTemplate, template, () => profileFor(template, this.settings));
    return (this.profiles[entity] = profile);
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
    // The world keeps no place in its streams, so it starts afresh from what has happened so far.
    if (entity < 0)
      return this.random(
        { id: THE_WORLD.id, draws: {} },
        `${purpose} ${this.eventCounts.get(THE_WORLD) ?? 0}`,
        this.tick,
      );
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

  /** Gives the words that `random` would give next, and changes nothing. */
  peekRandom(subject: Subject, purpose: string): Random {
    const wordAt = randomStream(this.settings.seed, `${subject.id}#0`, purpose);
    let position = subject.draws[purpose] ?? 0;
    return new Random(() => wordAt(position++));
  }

  /** Records an event of an entity, or for -1 of the world. */
  report(entity: number, draft: EventDraft): EventId {
    return this.emit(this.subjectFor(entity), draft);
  }

  /** Records an event. Its facts are hashed; its wording and names are not. */
  emit(subject: Subject, draft: EventDraft): EventId {
    const ordinal = this.eventCounts.get(subject) ?? 0;
    this.eventCounts.set(subject, ordinal + 1);
    const id = eventId(this.tick, subject.id, ordinal);
    const { type, text, cause, source, data, decision, routine, aside, option } = draft;
    // Every event has every key, in one order, which keeps all code that reads them fast.
    this.events.push({
      id,
      tick: this.tick,
      subject: subject.id,
      type,
      text,
      cause: cause ?? undefined,
      source,
      data,
      decision,
      routine,
      aside,
      option,
    });

    const { digest } = this;
    digest.text(subject.id).text(type);
    for (const key in data) {
      const value = data[key];
      if (typeof value === 'number') digest.number(value);
      else digest.text(value);
    }
    if (decision)
      for (const { verdict, score = 0 } of decision.candidates) digest.text(verdict).number(score);
    return id;
  }
}
