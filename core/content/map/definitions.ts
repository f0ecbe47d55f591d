import { groupBy } from '../../base/collections.ts';
import type { SubjectId } from '../../base/ids.ts';
import { Notices } from '../../base/notices.ts';
import { scriptKey } from '../behaviour/script-keys.ts';
import { DIALECTS } from '../dialects/registry.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { type Condition, readConditions } from '../world/conditions.ts';
import { type Faction, readFactions } from '../world/factions.ts';
import { type Group, readGroups } from '../world/groups.ts';
import { type Link, readLinks } from '../world/links.ts';
import { type Path, readPaths } from '../world/paths.ts';
import { type Pool, readPools } from '../world/pools.ts';
import { readSpawns, type Spawn } from '../world/spawns.ts';
import type { Template } from '../world/template.ts';
import { type Behaviour, readBehaviour } from './behaviour.ts';
import { readTemplates } from './templates.ts';

/** One map's content, typed and checked. It never changes during a run. */
export interface Definitions extends Behaviour {
  templates: Map<number, Template>;
  factions: Map<number, Faction>;
  spawns: Map<SubjectId, Spawn>;
  groups: Map<number, Group>;
  groupOf: Map<SubjectId, Group>;
  pools: Map<SubjectId, Pool>;
  poolOf: Map<SubjectId, Pool>;
  linksFrom: Map<SubjectId, Link[]>;
  linksTo: Map<SubjectId, Link[]>;
  paths: Map<string, Path>;
  conditions: Map<number, Condition>;
  expressions: Map<number, ContentRow>;
}

const byId = <Item extends { id: unknown }>(items: Item[]): Map<Item['id'], Item> =>
  new Map(items.map((item) => [item.id, item]));
const byMember = <Item extends { members: { id: SubjectId }[] }>(items: Item[]): Map<SubjectId, Item> =>
  new Map(items.flatMap((item) => item.members.map(({ id }) => [id, item])));

const SCRIPT_WAIT_MS = 1000;

function addWaitsForScripts(paths: Map<string, Path>, { scripts }: Behaviour): void {
  for (const node of [...paths.values()].flatMap(({ nodes }) => nodes)) {
    const steps = node.waitMs === 0 ? scripts.get(scriptKey('creature_movement', node.scriptId)) : [];
    if (steps?.some(({ stopsWalker }) => stopsWalker))
      Object.assign(node, { waitMs: SCRIPT_WAIT_MS, waitsForScript: true });
  }
}

/** `otherEntries` need templates although no row asks for them. */
export function readDefinitions(
  rows: ContentRows,
  otherEntries: readonly number[],
  notices = new Notices(),
): Definitions {
  const [spawns, paths] = [readSpawns(rows, notices), readPaths(rows, notices)];
  for (const path of DIALECTS.flatMap((dialect) => dialect.readPaths?.(rows, spawns) ?? []))
    paths.set(path.id, path);
  const groups = byId([
    ...DIALECTS.flatMap((dialect) => dialect.readGroups?.(rows, spawns, paths, notices) ?? []),
    ...readGroups(rows, spawns, notices),
  ]);
  const groupOf = byMember([...groups.values()]);
  const pools = readPools(rows, spawns, (id) => groupOf.get(id)?.spawnsMembers ?? false, notices);
  const links = readLinks(rows, spawns, notices);
  const behaviour = readBehaviour(rows);
  addWaitsForScripts(paths, behaviour);
  return {
    templates: readTemplates(rows, otherEntries, notices),
    factions: readFactions(rows),
    spawns,
    groups,
    groupOf,
    pools: byId(pools),
    poolOf: byMember(pools),
    linksFrom: groupBy(links, ({ linked }) => linked),
    linksTo: groupBy(links, ({ master }) => master),
    paths,
    conditions: readConditions(rows),
    expressions: new Map(rows.table('worldstate_expression').map((row) => [row.number('Id'), row])),
    ...behaviour,
  };
}
