import { groupBy } from '../../base/collections.ts';
import { creatureId, type RowRef, type SubjectId } from '../../base/ids.ts';
import type { Notices } from '../../base/notices.ts';
import { flatDistance } from '../../math/geometry.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { noteFault, type ReadingRule } from './faults.ts';
import { entriesOf, type Spawn } from './spawns.ts';

/** What a linked creature does about its master. Those that start with `master` work the other way. */
export const LINK = {
  aggroOnAggro: 1,
  masterAggroOnAggro: 2,
  respawnOnEvade: 4,
  masterRespawnOnEvade: 8,
  despawnOnDeath: 16,
  dieOnDeath: 32,
  respawnOnDeath: 64,
  respawnOnRespawn: 128,
  despawnOnRespawn: 256,
  follow: 512,
  heldWhileDead: 1024,
  heldWhileAlive: 2048,
  despawnOnEvade: 4096,
  despawnOnDespawn: 8192,
  evadeOnEvade: 16_384,
} as const;
const MAX_FLAGS = 32_767;
const NEED_ONE_MASTER = LINK.follow | LINK.heldWhileDead | LINK.heldWhileAlive;

export interface Link {
  linked: SubjectId;
  master: SubjectId;
  /** The link holds only while the linked creature has this entry. 0 for any. */
  entry: number;
  flags: number;
  source: RowRef;
}

/** A guid's own row replaces its template's. */
export function readLinks(rows: ContentRows, spawns: Map<SubjectId, Spawn>, notices: Notices): Link[] {
  const drop = (row: ContentRow, rule: ReadingRule, text: string): [] => {
    const ids = [row.number('guid', 'entry'), row.number('master_guid', 'master_entry')];
    noteFault(notices, rule, row, ids, text);
    return [];
  };
  const usable = (table: string): ContentRow[] =>
    rows.table(table).flatMap((row) => {
      const flags = row.number('flag');
      return flags > 0 && flags <= MAX_FLAGS ? [row] : drop(row, 'link-dropped', `a link's flag is ${flags}`);
    });

  const byGuid = usable('creature_linking').flatMap((row) => {
    const [linked, master] = ['guid', 'master_guid'].map((column) => creatureId(row.number(column)));
    const missing = [linked, master].find((id) => !spawns.has(id));
    if (missing) return drop(row, 'unknown-reference', `creature_linking names ${missing.replace(':', ' ')}`);
    return linked === master ? [] : { linked, master, entry: 0, flags: row.number('flag'), source: row.ref };
  });

  const hasOwnRow = new Set(byGuid.map(({ linked }) => linked));
  const creatures = [...spawns.values()].filter(({ kind }) => kind === 'creature');
  const uses = groupBy(
    creatures.flatMap((spawn) => entriesOf(spawn).map((entry) => ({ entry, spawn }))),
    ({ entry }) => entry,
  );
  const spawnsOf = (entry: number, map: number): Spawn[] =>
    (uses.get(entry) ?? [])
      .map(({ spawn }) => spawn)
      .filter(({ source }) => rows.find(source)?.number('map') === map);
  const byEntry = usable('creature_linking_template').flatMap((row) => {
    const [entry, flags, range, map] = row.numbers('entry', 'flag', 'search_range', 'map');
    const masters = spawnsOf(row.number('master_entry'), map);
    if (range === 0 && masters.length > 1 && flags & NEED_ONE_MASTER) {
      const text = `entry ${entry} is linked without a range to a master that spawns ${masters.length} times`;
      return drop(row, 'link-dropped', text);
    }
    const unlinked = spawnsOf(entry, map).filter(({ id }) => !hasOwnRow.has(id));
    return unlinked.flatMap(({ id: linked, home }) =>
      masters
        .filter((master) => master.id !== linked && (range === 0 || flatDistance(home, master.home) <= range))
        .map((master) => ({ linked, master: master.id, entry, flags, source: row.ref })),
    );
  });
  return [...byGuid, ...byEntry];
}
