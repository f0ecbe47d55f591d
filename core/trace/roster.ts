import { getOrAdd } from '../base/collections.ts';
import { InputError, type Place } from '../base/errors.ts';
import { type Entity, ownPartOf, type SubjectId, type Tick } from '../base/ids.ts';
import type { Catalogue, CatalogueMessage, EntityInfo, GroupInfo } from '../recording/format.ts';
import { slotInfo } from '../recording/transients.ts';
import { TRACE_LIMITS } from './limits.ts';
import type { TraceReading } from './reading.ts';
import { KINDS } from './sample.ts';

const PREFIXED = new RegExp(`^(${KINDS.join('|')}):[^{}]+$`);
const WHOLE_NUMBER = /^(0|[1-9]\d{0,14})$/;

/** What content knows of a trace's entities. */
export interface TraceContent {
  catalogue: Omit<Catalogue, 'entities'>;
  /** By the trace's id, each one's spawn. `path` is an index into the catalogue's. */
  spawns: ReadonlyMap<string, EntityInfo & { path?: number }>;
}

/** Who a trace has spoken of, as the catalogue will list them. */
export class Roster {
  readonly entities: EntityInfo[] = [];
  /** By slot. It is replaced whenever one leaves it, since a block in progress keeps the old one. */
  transients = new Map<Entity, EntityInfo>();
  /** How many there have been, and by slot, how many came before the one in it. That is -1 for a vacant one. */
  arrivals = 0;
  readonly ordinals: number[] = [];
  private readonly vacant: Entity[] = [];
  private readonly indexes = new Map<string, number>();
  private readonly subjects = new Set<SubjectId>();
  private readonly groupIds = new Map<string, number>();
  private newGroups: GroupInfo[] = [];
  private readonly amended = new Set<number>();
  private written = 0;
  private treesWritten = 0;
  private readonly categories = new Set<string>();
  private categoriesWritten = 0;

  /** The subjects of spawns, which no other entity may take. */
  private readonly reserved: Set<SubjectId>;

  constructor(
    private readonly reading: TraceReading,
    private readonly content?: TraceContent,
  ) {
    this.reserved = new Set([...(content?.spawns.values() ?? [])].map(({ id }) => id));
    for (const { id } of content?.catalogue.groups ?? []) this.groupIds.set(String(id), id);
  }

  /** Adds it if it is new. */
  indexOf(id: string, line: number): number {
    return this.indexes.get(id) ?? this.enter(id, line);
  }

  /** Gives a transient a slot, which the catalogue lists without a name. */
  lodge(id: string, line: number, since: Tick): number {
    const slot = this.vacant.pop() ?? this.entities.length;
    refuseCrowd(slot + 1, this.reading.placeOf(line));
    this.transients.set(slot, (this.entities[slot] = { ...this.describe(id, line, slot), since }));
    return slot;
  }

  vacate(slots: Entity[]): void {
    this.transients = new Map(this.transients);
    for (const slot of slots) {
      this.subjects.delete(this.entities[slot].id);
      this.transients.delete(slot);
      this.entities[slot] = slotInfo(slot);
      this.ordinals[slot] = -1;
      this.vacant.push(slot);
    }
    this.vacant.sort((a, b) => b - a);
  }

  amend(entity: Entity, changes: Partial<EntityInfo>): void {
    Object.assign(this.entities[entity], changes);
    if (entity < this.written && !this.transients.has(entity)) this.amended.add(entity);
  }

  /** A group that is a number keeps it. */
  groupIdOf(name: string): number {
    return getOrAdd(this.groupIds, name, () => {
      const id = WHOLE_NUMBER.test(name) ? Number(name) : -1 - this.groupIds.size;
      this.newGroups.push({ id, name });
      return id;
    });
  }

  noteCategory(category: string): void {
    if (this.categories.size < TRACE_LIMITS.labels) this.categories.add(category);
  }

  /** What the recording has not yet been told. */
  takeNews(): CatalogueMessage | undefined {
    const entities = this.entities
      .slice(this.written)
      .map((info, i) => (this.transients.has(this.written + i) ? slotInfo(this.written + i) : info));
    const trees = [...this.reading.trees.values()].slice(this.treesWritten);
    const shapeCategories = [...this.categories].slice(this.categoriesWritten);
    const isNothingNew = [entities, this.newGroups, trees, shapeCategories].every(
      ({ length }) => length === 0,
    );
    if (isNothingNew && this.amended.size === 0) return undefined;
    [this.treesWritten, this.categoriesWritten] = [this.reading.trees.size, this.categories.size];
    const amended = [...this.amended].map((entity): [number, EntityInfo] => [entity, this.entities[entity]]);
    const news = {
      entities,
      groups: this.newGroups,
      paths: [],
      entries: [],
      amended,
      trees,
      shapeCategories,
    };
    [this.written, this.newGroups] = [this.entities.length, []];
    this.amended.clear();
    return news;
  }

  private enter(id: string, line: number): number {
    refuseCrowd(this.entities.length + 1, this.reading.placeOf(line));
    this.indexes.set(id, this.entities.length);
    return this.entities.push(this.describe(id, line, this.entities.length)) - 1;
  }

  private describe(id: string, line: number, slot: Entity): EntityInfo {
    const ordinal = (this.ordinals[slot] = this.arrivals++);
    const [kind, spawn] = [PREFIXED.exec(id)?.[1], this.content?.spawns.get(id)];
    // Braces would end a mention.
    let subject = spawn?.id ?? (kind ? id : `creature:${id.replaceAll('{', '(').replaceAll('}', ')')}`);
    while (this.subjects.has(subject) || (!spawn && this.reserved.has(subject))) subject += "'";
    this.subjects.add(subject);
    const own = ownPartOf(subject);
    return {
      id: subject,
      kind: kind ?? 'creature',
      guid:
        spawn?.guid ??
        (WHOLE_NUMBER.test(own) && /^(creature|gameobject):/.test(subject) ? Number(own) : undefined),
      traceId: subject === id ? undefined : id,
      // A creature that has no name goes by its entry.
      name: spawn || this.reading.isCapture ? spawn?.name : id,
      group: spawn?.group,
      home: spawn?.home,
      wanderRadius: spawn?.wanderRadius,
      source: spawn?.source ?? this.reading.refOf(line),
      ordinal: ordinal === slot ? undefined : ordinal,
    };
  }
}

export function refuseCrowd(count: number, place: Place): void {
  if (count > TRACE_LIMITS.entities)
    throw new InputError(
      `the trace has more than ${TRACE_LIMITS.entities} different ids, which is the limit`,
      place,
    );
}
