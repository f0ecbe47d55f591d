import { getOrAdd, groupBy } from '../base/collections.ts';
import { splitMentions } from '../base/events.ts';
import { type Entity, groupId, ownPartOf, type SubjectId } from '../base/ids.ts';
import type { Catalogue, EntityInfo, GroupInfo } from '../recording/format.ts';
import type { Frame } from '../recording/frame.ts';
import { isSlot, type Transients, withTransients } from '../recording/transients.ts';

type PathInfo = Catalogue['paths'][number];

/** Looks up who is who in a recording. */
export class EntityLookup {
  readonly players: number[];
  private readonly entityIndexes: Map<SubjectId, number>;
  private readonly groups: Map<SubjectId, GroupInfo>;
  private readonly members: Map<number | undefined, number[]>;
  private readonly entries: Map<number, Catalogue['entries'][number]>;
  private readonly earlierPaths = new Map<object, PathInfo>();

  private readonly byBlock = new WeakMap<Transients, EntityLookup>();

  /** `lasting` is the lookup that it was made from, for one block. */
  constructor(
    readonly catalogue: Catalogue,
    private readonly lasting?: EntityLookup,
  ) {
    const { entities, groups, entries } = catalogue;
    this.players = entities.flatMap(({ kind }, entity) => (kind === 'player' ? entity : []));
    this.entityIndexes = new Map(entities.map(({ id }, index) => [id, index]));
    this.groups = new Map(groups.map((group) => [groupId(group.id), group]));
    this.members = groupBy(
      [...entities.keys()]
        .filter((index) => !isSlot(entities[index]))
        .sort((a, b) => (entities[a].ordinal ?? a) - (entities[b].ordinal ?? b)),
      (index) => entities[index].group,
    );
    this.entries = new Map(entries.map((info) => [info.entry, info]));
  }

  /** With the transients of a frame. Without any, it is the same lookup. */
  at(frame: Frame | undefined): EntityLookup {
    const { lasting = this } = this;
    const transients = frame?.transients;
    if (!transients) return lasting;
    return getOrAdd(
      lasting.byBlock,
      transients,
      () => new EntityLookup(withTransients(lasting.catalogue, transients), lasting),
    );
  }

  entityOf(subject: SubjectId | undefined): number | undefined {
    return this.entityIndexes.get(subject ?? '');
  }

  /** By its id, or by the part after the kind. A creature comes before others of the same number. */
  entityNamed(who: string): number | undefined {
    const found =
      this.entityOf(who) ??
      this.entityOf(`creature:${who}`) ??
      this.catalogue.entities.findIndex(({ id, traceId }) => (traceId ?? ownPartOf(id)) === who);
    return found < 0 ? undefined : found;
  }

  groupOf(subject: SubjectId | undefined): GroupInfo | undefined {
    return this.groups.get(subject ?? '');
  }

  /** The name of a trace's group that has no number of its own. Such groups get negative ids. */
  namedGroup(subject: SubjectId): string | undefined {
    const group = this.groupOf(subject);
    return group && group.id < 0 ? group.name : undefined;
  }

  groupOfEntity(entity: Entity): GroupInfo | undefined {
    const group = this.catalogue.entities[entity]?.group;
    return group === undefined ? undefined : this.groupOf(groupId(group));
  }

  /** For `undefined`, those in no group. */
  membersOf(group: number | undefined): number[] {
    return this.members.get(group) ?? [];
  }

  /** The entity, or the group's members. */
  entitiesOf(subject: SubjectId | undefined): number[] {
    const [entity, group] = [this.entityOf(subject), this.groupOf(subject)];
    if (entity !== undefined) return [entity];
    return group ? this.membersOf(group.id) : [];
  }

  /** The subject, and for a group its members too. */
  subjectsOf(subject: SubjectId): SubjectId[] {
    return [
      ...new Set([subject, ...this.entitiesOf(subject).map((entity) => this.catalogue.entities[entity].id)]),
    ];
  }

  /** The entity with its whole group, or the group's members. */
  companyOf(subject: SubjectId | undefined): number[] {
    const entities = this.entitiesOf(subject);
    const group = this.catalogue.entities[entities[0]]?.group;
    return group === undefined ? entities : this.membersOf(group);
  }

  /** As it is at a tick, since it may be edited in mid-run. */
  pathAt(index: number, tick = Infinity): PathInfo | undefined {
    const path: PathInfo | undefined = this.catalogue.paths[index];
    const version = path?.earlier?.find(({ before }) => tick < before);
    return version ? getOrAdd(this.earlierPaths, version, () => ({ ...path, nodes: version.nodes })) : path;
  }

  spawnPointAt(entity: Entity, tick = Infinity): Pick<EntityInfo, 'home' | 'wanderRadius'> {
    const info = this.catalogue.entities[entity];
    return info.earlier?.find(({ before }) => tick < before) ?? info;
  }

  entryInfo(entry: number): Catalogue['entries'][number] | undefined {
    return this.entries.get(entry);
  }

  templateRowOf(entity: Entity, frame: Frame): string | undefined {
    const isCreature = this.catalogue.entities[entity].kind === 'creature';
    return isCreature ? this.entries.get(frame.number('entry', entity))?.source : undefined;
  }

  /** A spawn's name follows its entry, which is only known at a tick: give the frame, or the entry. */
  nameOf(entity: Entity, when?: Frame | number): string {
    const { name, kind, guid } = this.catalogue.entities[entity];
    const renamed = typeof when === 'object' && when.label('name', entity);
    if (renamed) return renamed;
    if (name && guid === undefined) return name;
    const entry = typeof when === 'object' ? when.number('entry', entity) : (when ?? 0);
    return (
      (kind === 'creature' ? this.entries.get(entry)?.name : undefined) ??
      name ??
      (entry > 0 ? `Entry ${entry}` : `Unnamed ${kind}`)
    );
  }

  /** With its number, since many share a name. */
  titleOf(subject: SubjectId, when?: Frame | number): string {
    if (typeof when === 'object' && this.at(when) !== this) return this.at(when).titleOf(subject, when);
    const entity = this.entityOf(subject);
    const group = this.namedGroup(subject);
    if (group !== undefined) return `group ${group}`;
    if (entity === undefined) return subject.replace('world:', '').replace(':', ' ');
    const { guid, name, traceId } = this.catalogue.entities[entity];
    const own = this.nameOf(entity, when);
    if (traceId !== undefined)
      return own.toLowerCase() === traceId.toLowerCase() ? own : `${own} ${guid ?? traceId}`;
    return `${own} ${guid ?? (name ? '' : subject.split(':')[1])}`.trim();
  }

  /** An event's text, with titles in place of mentions. */
  spell(text: string, frame?: Frame): string {
    return splitMentions(text)
      .map((part, i) => (i % 2 === 1 ? this.titleOf(part, frame) : part))
      .join('');
  }
}
