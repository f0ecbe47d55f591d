import { groupBy } from '../../base/collections.ts';
import { creatureId, type RowRef, type SubjectId } from '../../base/events.ts';
import type { Notices } from '../../base/notices.ts';
import { flatDistance } from '../../math/geometry.ts';
import { DANGLING, DROPPED } from './groups.ts';
import type { ContentRow, ContentRows } from './rows.ts';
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
  const drop = (row: ContentRow, title: string, text: string): [] => (
    notices.add('warning', title, text, row.place),
    []
  );
  const usable = (table: string): ContentRow[] =>
    rows.table(table).flatMap((row) => {
      const flags = row.number('flag');
      return flags > 0 && flags <= MAX_FLAGS ? [row] : drop(row, DROPPED, `a link's flag is ${flags}`);
    });

  const byGuid = usable('creature_linking').flatMap((row) => {
    const [linked, master] = ['guid', 'master_guid'].map((column) => creatureId(row.number(column)));
    const missing = [linked, master].find((id) => !spawns.has(id));
    if (missing) return drop(row, DANGLING, `creature_linking names ${missing.replace(':', ' ')}`);
    return linked === master ? [] : { linked, master, entry: 0, flags: row.number('flag'), source: row.ref };
  });

  const hasOwnRow = new Set(byGuid.map(({ linked }) => linked));
  const creatures = [...spawns.values()].filter(({ kind }) => kind === 'creature');
  const uses = groupBy(
    creatures.flatMap((spawn) => entriesOf(spawn).map((entry) => ({ entry, spawn }))),
    ({ entry }) => entry,
  );
  const spawnsOf = (entry: number): Spawn[] => (uses.get(entry) ?? []).map(({ spawn }) => spawn);
  const byEntry = usable('creature_linking_template').flatMap((row) => {
    const [entry, flags, range] = ['entry', 'flag', 'search_range'].map((column) => row.number(column));
    const masters = spawnsOf(row.number('master_entry'));
    if (
      range === 0 &&
      masters.length > 1 &&
      flags & (LINK.follow | LINK.heldWhileDead | LINK.heldWhileAlive)
    ) {
      return drop(
        row,
        DROPPED,
        `entry ${entry} is linked without a range to a master that spawns ${masters.length} times`,
      );
    }
    return spawnsOf(entry).flatMap(({ id: linked, home }) =>
      masters
        .filter(
          (master) =>
            !hasOwnRow.has(linked) &&
            master.id !== linked &&
            (range === 0 || flatDistance(home, master.home) <= range),
        )
        .map((master) => ({ linked, master: master.id, entry, flags, source: row.ref })),
    );
  });
  return [...byGuid, ...byEntry];
}
