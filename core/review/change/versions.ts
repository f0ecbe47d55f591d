import { type Definitions, readDefinitions } from '../../content/map/definitions.ts';
import { extractAll } from '../../content/map/extract.ts';
import { Haunts } from '../../content/map/haunts.ts';
import { ContentRows } from '../../content/rows/rows.ts';
import type { Database } from '../../content/sql/database.ts';

/** All of a world's maps, before or after a change. */
export interface Version extends Definitions {
  haunts: Haunts;
}

export function versionOf(database: Database): Version {
  const rows = new ContentRows(extractAll(database));
  const definitions = readDefinitions(rows, []);
  return { ...definitions, haunts: new Haunts(rows, definitions) };
}

/** What only the one has, what only the other has, and what both have. */
export function match<Key, Item>(was: Map<Key, Item>, is: Map<Key, Item>) {
  return {
    removed: [...was].flatMap(([key, item]) => (is.has(key) ? [] : [item])),
    added: [...is].flatMap(([key, item]) => (was.has(key) ? [] : [item])),
    kept: [...is].flatMap(([key, item]): [was: Item, is: Item][] => {
      const old = was.get(key);
      return old ? [[old, item]] : [];
    }),
  };
}
