// Who is tried together, and who else must be there.
import { groupBy } from '../../base/collections.ts';
import { creatureId, type Guid } from '../../base/ids.ts';
import type { Selector } from '../../content/behaviour/action.ts';
import { scriptKey } from '../../content/behaviour/script-keys.ts';
import type { Definitions } from '../../content/map/definitions.ts';
import type { Haunts } from '../../content/map/haunts.ts';
import { LINK } from '../../content/world/links.ts';
import type { Spawn } from '../../content/world/spawns.ts';
import { flatDistance } from '../../math/geometry.ts';
import { nearestOn } from '../../math/polyline.ts';

/** In yards. */
const PACK = 20;
const NEIGHBOURHOOD = 15;
const AGGRO = LINK.aggroOnAggro | LINK.masterAggroOnAggro;

export class Packs {
  private readonly byCell: Map<string, Spawn[]>;

  constructor(
    private readonly definitions: Definitions,
    private readonly haunts: Haunts,
  ) {
    this.byCell = groupBy(
      haunts.creatures,
      ({ home }) => `${Math.floor(home.x / NEIGHBOURHOOD)} ${Math.floor(home.y / NEIGHBOURHOOD)}`,
    );
  }

  /** Every creature is in one. A leader comes first. */
  all(): Spawn[][] {
    const seen = new Set<Spawn>();
    const isLed = (spawn: Spawn): number =>
      Number(!!this.haunts.leaderOf(spawn) || this.definitions.linksFrom.has(spawn.id)) +
      Number(!!this.haunts.leaderOf(spawn));
    return this.haunts.creatures.flatMap((spawn) => {
      if (seen.has(spawn)) return [];
      const pack = [...this.closure([spawn], (each) => this.matesOf(each))];
      for (const each of pack) seen.add(each);
      return [pack.sort((a, b) => isLed(a) - isLed(b) || a.guid - b.guid)];
    });
  }

  /** Those near enough to be drawn into its fights, and whoever any of them depends on. */
  forFighting(pack: Spawn[]): Guid[] {
    const near = pack.flatMap(({ home }) =>
      Array.from(
        { length: 9 },
        (_, i) =>
          `${Math.floor(home.x / NEIGHBOURHOOD) + (i % 3) - 1} ${Math.floor(home.y / NEIGHBOURHOOD) + Math.floor(i / 3) - 1}`,
      )
        .flatMap((cell) => this.byCell.get(cell) ?? [])
        .filter((other) => flatDistance(home, other.home) <= NEIGHBOURHOOD),
    );
    const called = this.closure(pack, (spawn) => this.calledBy(spawn));
    return this.withWhatTheyNeed([...called, ...near, ...this.buddiesOf(pack)]);
  }

  forWalking(pack: Spawn[]): Guid[] {
    return this.withWhatTheyNeed([...pack, ...this.buddiesOf(pack)]);
  }

  /** Those of the others to whom no link or flag hands its aggro on. */
  beyondCallOf(guid: Guid, others: Guid[]): Guid[] {
    const called = this.closure(this.spawnsOf([{ id: creatureId(guid) }]), (each) => this.calledBy(each));
    return others.filter((other) => ![...called].some((each) => each.guid === other));
  }

  private spawnsOf(ids: { id: string }[] = []): Spawn[] {
    return ids
      .flatMap(({ id }) => this.definitions.spawns.get(id) ?? [])
      .filter(({ kind, withheld }) => kind === 'creature' && !withheld);
  }

  private closure(start: Spawn[], next: (spawn: Spawn) => Spawn[]): Set<Spawn> {
    // A set's loop also visits what is added to it meanwhile.
    const found = new Set(start);
    for (const spawn of found) for (const other of next(spawn)) found.add(other);
    return found;
  }

  private matesOf(spawn: Spawn): Spawn[] {
    const { groupOf, linksFrom, linksTo } = this.definitions;
    const group = groupOf.get(spawn.id);
    const actsAsOne =
      group && (group.aggroTogether || group.formation || group.respawnTogether || group.evadeTogether);
    const linked = [...(linksFrom.get(spawn.id) ?? []), ...(linksTo.get(spawn.id) ?? [])].flatMap(
      ({ linked: id, master, flags }) =>
        this.spawnsOf([{ id: id === spawn.id ? master : id }]).filter(
          (other) => flags & LINK.follow || (flags & AGGRO && flatDistance(other.home, spawn.home) < PACK),
        ),
    );
    return [...(actsAsOne ? this.spawnsOf(group.members) : []), ...linked];
  }

  private calledBy({ id }: Spawn): Spawn[] {
    const { groupOf, groups, linksFrom, linksTo } = this.definitions;
    const group = groupOf.get(id);
    return this.spawnsOf([
      ...(group?.aggroTogether
        ? [group, ...group.linked.flatMap((link) => groups.get(link.id) ?? [])]
        : []
      ).flatMap(({ members }) => members),
      ...(linksFrom.get(id) ?? []).flatMap(({ master, flags }) =>
        flags & LINK.masterAggroOnAggro ? { id: master } : [],
      ),
      ...(linksTo.get(id) ?? []).flatMap(({ linked, flags }) =>
        flags & LINK.aggroOnAggro ? { id: linked } : [],
      ),
    ]);
  }

  /** Whom the scripts on its path, and those that they start, look for. */
  private buddiesOf(pack: Spawn[]): Spawn[] {
    const { scripts, groupOf } = this.definitions;
    const nodes = pack.flatMap((spawn) => this.haunts.pathOf(spawn)?.nodes ?? []);
    const keys = new Set(
      nodes.flatMap(({ scriptId }) => (scriptId > 0 ? scriptKey('creature_movement', scriptId) : [])),
    );
    const selectors: Selector[] = [];
    for (const key of keys)
      for (const { action, roles } of scripts.get(key) ?? []) {
        if (roles.find) selectors.push(roles.find);
        if (action.do === 'endScript' && 'pick' in action.test) selectors.push(action.test);
        if (action.do === 'script')
          for (const { value } of action.choices) keys.add(scriptKey(action.table, value));
      }
    const fits = (spawn: Spawn, selector: Selector): boolean => {
      if (selector.pick === 'guid') return spawn.guid === selector.guid;
      if (selector.pick === 'member')
        return (
          groupOf.get(spawn.id)?.id === selector.id ||
          this.definitions.poolOf.get(spawn.id)?.id === `pool:${selector.id}`
        );
      const mayBe =
        'entry' in selector
          ? this.haunts.entriesOf(spawn).includes(selector.entry)
          : selector.pick === 'stringId' && (!!spawn.dataId || !!groupOf.get(spawn.id)?.stringId);
      return (
        mayBe &&
        'radius' in selector &&
        this.haunts
          .routeOf(spawn)
          .some((place) => nearestOn(nodes, place).distance < 2 * selector.radius + PACK)
      );
    };
    return selectors.length === 0
      ? []
      : this.haunts.creatures.filter((spawn) => selectors.some((each) => fits(spawn, each)));
  }

  /** Without its whole group, its pool and its masters, a creature would spawn otherwise. */
  private withWhatTheyNeed(spawns: Spawn[]): Guid[] {
    const { groupOf, poolOf, linksFrom } = this.definitions;
    const all = this.closure(spawns, ({ id }) =>
      this.spawnsOf([
        ...(groupOf.get(id)?.members ?? []),
        ...(poolOf.get(id)?.members ?? []),
        ...(linksFrom.get(id) ?? []).map(({ master }) => ({ id: master })),
      ]),
    );
    return [...all].map(({ guid }) => guid).sort((a, b) => a - b);
  }
}
