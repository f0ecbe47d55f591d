import { groupBy } from '../../base/collections.ts';
import { NEVER } from '../../base/columns.ts';
import type { EventKind, SimulationEvent } from '../../base/event-types.ts';
import { mention, type RecordedEvent } from '../../base/events.ts';
import {
  type Entity,
  eventId,
  type EventId,
  type RowRef,
  type SubjectId,
  THE_WORLD_ID,
  type Tick,
} from '../../base/ids.ts';
import type { Definitions } from '../../content/map/definitions.ts';
import { fallbackTemplate } from '../../content/map/templates.ts';
import { openingSpawns, type Spawn, type SpawnKind } from '../../content/world/spawns.ts';
import type { Template } from '../../content/world/template.ts';
import type { Ground } from '../../ground/ground.ts';
import { length2, length3, type Point } from '../../math/geometry.ts';
import { Hasher } from '../../math/hash.ts';
import { Random, randomStream } from '../../math/random.ts';
import { actorsOf } from '../../scenario/actor-spawns.ts';
import type { Actor } from '../../scenario/actors.ts';
import type { Settings } from '../../scenario/settings.ts';
import type { Values } from './columns.ts';
import { Neighbours } from './neighbours.ts';
import { type Handler, ImmediateSignal, type Signal } from './signals.ts';
import type { Snapshot } from './snapshot.ts';
import {
  AWAKE,
  KERNEL,
  type KernelParts,
  type State,
  stateIndex,
  type Subject,
  type Summoning,
} from './state.ts';
import { spawnOfSummon } from './summoned-spawn.ts';
import type { BaseSetup, Content, Frozen, System } from './system.ts';

/** Why something happens, in words that can follow a verb. */
export interface Reason {
  text: string;
  source?: RowRef;
  cause?: EventId | null;
}

export type EventDraft = EventKind &
  Omit<RecordedEvent, 'id' | 'tick' | 'subject' | 'cause' | keyof EventKind> & { cause?: EventId | null };

export interface Edit {
  before: Definitions;
  row?: RowRef;
  module?: string;
  cause: EventId;
}

/** Raised once a row or a module has been edited in mid-run, and the world has the new content. */
export const CONTENT_EDITED = new ImmediateSignal<Edit>();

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

/** Takes from `stored` the fields that `blank` has. */
function overwrite<Fields extends object>(blank: Fields, stored: object): Fields {
  for (const key in blank) if (key in stored) blank[key] = (stored as Fields)[key];
  return blank;
}

export type WorldWith<Parts extends KernelParts> = World<Parts> & Parts['world'];

/** The state of a run, with the services that every system needs. An entity is an index into its columns. */
export class World<Parts extends KernelParts = KernelParts> {
  tick: Tick;
  /** A running hash of every event, roll and tick so far. */
  readonly digest: Hasher;
  readonly columns: Parts['columns'];
  readonly entities: (Parts['entity'] & Frozen<Parts['watched']>)[];

  /** Those of this run, in order. */
  readonly systems: System<World>[];
  content: Content;
  definitions: Definitions;
  readonly ground: Ground | undefined;
  readonly settings: Settings;
  readonly tickSeconds: number;
  readonly neighbours: Neighbours;
  /** What happened in the current tick. */
  events: SimulationEvent[] = [];
  /** These are empty between ticks. Adding an entity replaces the columns, so a system may have to defer that. */
  readonly signals: Signal[] = [];
  readonly deferred: (() => void)[] = [];
  readonly hearers: NonNullable<System<World>['hear']>[];
  readonly backlogs: NonNullable<System<World>['backlog']>[];
  /** The entities that are the scenario's actors. */
  readonly actorEntities: Entity[];
  private readonly handlers: Map<object, Handler<World>[]>;
  /** As JSON. */
  private readonly blankEntity: string;
  private readonly actors: Actor[];
  private readonly spawns: Spawn[];
  /** These follow from the spawns and the entry column. They save the tick from fetching each spawn. */
  private readonly kinds: SpawnKind[];
  private readonly guids: number[];
  private readonly templates: (Template | undefined)[];
  private readonly eventCounts = new Map<Subject, number>();
  private readonly entitiesById: Map<SubjectId, Entity>;

  /** State that `saved` lacks starts afresh, and what it has that no system declares is left out. */
  constructor(
    readonly setup: BaseSetup,
    systems: readonly System[],
    saved?: Snapshot,
  ) {
    this.systems = [
      { name: 'kernel', ...KERNEL },
      ...(systems as System<World>[]).filter(({ isUsed }) => isUsed?.(setup) ?? true),
    ];
    this.hearers = this.systems.flatMap(({ hear }) => hear ?? []);
    this.backlogs = this.systems.flatMap(({ backlog }) => backlog ?? []);
    this.handlers = groupBy(
      this.systems.flatMap(({ handlers = [] }) => handlers),
      ([signal]) => signal,
    );
    this.blankEntity = JSON.stringify(
      Object.assign({}, ...this.systems.flatMap(({ entity, watched }) => [entity, watched])),
    );
    this.tick = saved?.header.tick ?? 0;
    this.digest = new Hasher(saved?.header.digest);
    this.content = setup.edits?.findLast(({ tick }) => tick <= this.tick) ?? setup;
    this.definitions = this.content.definitions;
    this.ground = setup.ground;
    this.settings = setup.settings;
    this.tickSeconds = setup.settings.tickMs / 1000;
    this.actors = actorsOf(setup.settings);

    const entities = saved
      ? saved.header.entities
      : openingSpawns(this.definitions.spawns).map(({ id }) => ({ id }));
    const fits = String(Object.keys(entities[0] ?? {})) === String(Object.keys(JSON.parse(this.blankEntity)));
    this.entities = entities.map((own) => (fits ? own : overwrite(JSON.parse(this.blankEntity), own)));
    this.columns = this.createColumns();
    this.neighbours = new Neighbours(this.columns);
    this.spawns = this.entities.map(({ id, summoning }) =>
      summoning ? spawnOfSummon(id, summoning) : required(this.definitions.spawns, id),
    );
    this.kinds = this.spawns.map(({ kind }) => kind);
    this.guids = this.spawns.map(({ guid }) => guid);
    this.templates = this.spawns.map(() => undefined);
    this.actorEntities = this.spawns.flatMap(({ actor }, entity) => (actor === undefined ? [] : entity));
    this.entitiesById = new Map(this.entities.map(({ id }, entity) => [id, entity]));

    for (const { name, columns = {}, state, caches } of this.systems) {
      for (const [key, { info }] of Object.entries(columns))
        saved?.fillColumn(key, this.columnNamed(key), info.labels);
      Object.assign(this, overwrite(state?.(setup) ?? {}, saved?.header.state ?? {}));
      Object.assign(this, caches?.(this as never, saved?.memories[name]));
    }
  }

  /** The size is rounded up, so that a column of bytes can be hashed as words. */
  private createColumns(): Parts['columns'] {
    const size = Math.ceil(this.entities.length / 8) * 8;
    const declared = this.systems.flatMap(({ columns = {} }) => Object.entries(columns));
    // An object that grows key by key becomes a hash table, and one that is parsed does not.
    const columns = JSON.parse(JSON.stringify(Object.fromEntries(declared.map(([name]) => [name, null]))));
    for (const [name, column] of declared) columns[name] = column.create(size);
    return columns;
  }

  columnNamed(name: string): Values {
    return (this.columns as Record<string, Values>)[name];
  }

  beginTick(): void {
    this.tick++;
    this.events = [];
    this.eventCounts.clear();
    this.neighbours.invalidate();
  }

  raise<Payload, Answer>(signal: ImmediateSignal<Payload, Answer>, payload: Payload): Answer | undefined {
    for (const [, handle] of this.handlers.get(signal) ?? []) {
      const answer = handle(this, payload as never);
      if (answer !== undefined) return answer as Answer;
    }
    return undefined;
  }

  /** Gives an entity's watched fields to be written, and so wakes its AI. */
  change(entity: Entity): Parts['watched'] {
    this.columns.asleepUntil[entity] = AWAKE;
    return this.entities[entity] as object;
  }

  /** With `summoning`, or else as a spawn that was left out at the start. It can replace the columns' arrays. */
  addEntity(id: SubjectId, summoning?: Summoning): Entity {
    const entity = this.entities.push(overwrite(JSON.parse(this.blankEntity), { id })) - 1;
    this.entitiesById.set(id, entity);
    if (entity >= this.columns.x.length) {
      const smaller = Object.entries(this.columns);
      Object.assign(this.columns, this.createColumns());
      for (const [name, values] of smaller) this.columnNamed(name).set(values);
    }
    if (summoning) this.setSummoning(entity, summoning);
    else {
      this.setSpawn(entity, required(this.definitions.spawns, id));
      this.actorEntities.push(entity);
    }
    return entity;
  }

  takeContent(content: Content): void {
    [this.content, this.definitions] = [content, content.definitions];
    this.columns.asleepUntil.fill(AWAKE);
    this.entities.forEach(({ id, summoning }, entity) => {
      this.setSpawn(entity, summoning ? this.spawns[entity] : required(this.definitions.spawns, id));
    });
  }

  setSummoning(entity: Entity, summoning: Summoning): void {
    this.entities[entity].summoning = summoning;
    this.setSpawn(entity, spawnOfSummon(this.entities[entity].id, summoning));
  }

  private setSpawn(entity: Entity, spawn: Spawn): void {
    this.spawns[entity] = spawn;
    this.kinds[entity] = spawn.kind;
    this.guids[entity] = spawn.guid;
    this.templates[entity] = undefined;
  }

  /** The fewest whole ticks that last this long. */
  ticksIn(milliseconds: number): number {
    return Math.ceil(Math.round(milliseconds) / this.settings.tickMs);
  }

  tickAfter(milliseconds: number): Tick {
    return Math.min(NEVER - 1, this.tick + this.ticksIn(milliseconds));
  }

  entityOf(id: SubjectId): Entity {
    return required(this.entitiesById, id);
  }

  findEntity(id: SubjectId): Entity | undefined {
    return this.entitiesById.get(id);
  }

  /** For -1, the world. */
  subjectFor(entity: Entity): Subject {
    return entity < 0 ? THE_WORLD : this.entities[entity];
  }

  spawnOf(entity: Entity): Spawn {
    return this.spawns[entity];
  }

  actorOf(entity: Entity): Actor | undefined {
    if (this.actors.length === 0) return undefined;
    const { actor } = this.spawns[entity];
    return actor === undefined ? undefined : this.actors[actor];
  }

  isPlayer(entity: Entity): boolean {
    return entity >= 0 && this.kinds[entity] === 'player';
  }

  isCreature(entity: Entity): boolean {
    return this.kinds[entity] === 'creature';
  }

  guidOf(entity: Entity): number {
    return this.guids[entity];
  }

  isObject(entity: Entity): boolean {
    return this.kinds[entity] === 'gameobject';
  }

  /** For the text of an event. */
  mention(entity: Entity): string {
    return mention(this.subjectFor(entity).id);
  }

  distanceBetween(a: Entity, b: Entity): number {
    const { x, y, z } = this.columns;
    return length3(x[b] - x[a], y[b] - y[a], z[b] - z[a]);
  }

  flatDistanceBetween(a: Entity, b: Entity): number {
    const { x, y } = this.columns;
    return length2(x[b] - x[a], y[b] - y[a]);
  }

  templateOf(entity: Entity): Template {
    const known = this.templates[entity];
    return known?.entry === this.columns.entry[entity]
      ? known
      : (this.templates[entity] = this.findTemplate(entity));
  }

  private findTemplate(entity: Entity): Template {
    const [own, entry] = [this.spawns[entity].template, this.columns.entry[entity]];
    if (own?.entry === entry) return own;
    return this.isObject(entity) ? OBJECT_TEMPLATE : required(this.definitions.templates, entry);
  }

  positionOf(entity: Entity): Point {
    const { x, y, z } = this.columns;
    return { x: x[entity], y: y[entity], z: z[entity] };
  }

  setState(entity: Entity, state: State): void {
    this.columns.state[entity] = stateIndex(state);
  }

  /** A creature's stream. Each life has streams of its own. */
  randomOf(entity: Entity, purpose: string): Random {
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
  report(entity: Entity, draft: EventDraft): EventId {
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
    } as SimulationEvent);

    const { digest } = this;
    digest.text(subject.id).text(type);
    for (const key in data) {
      const value: number | string = Reflect.get(data, key);
      if (typeof value === 'number') digest.number(value);
      else digest.text(value);
    }
    if (decision)
      for (const { verdict, score = 0 } of decision.candidates) digest.text(verdict).number(score);
    return id;
  }
}
