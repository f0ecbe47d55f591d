import { bytesOf, packBundle, unpackBundle } from '../base/bytes.ts';
import { Hasher, type HashState } from '../math/hash.ts';
import { createColumns } from './columns.ts';
import type { EntityState, GroupState } from './state.ts';
import type { WorldState } from './world.ts';

interface SnapshotHeader {
  tick: number;
  digest: HashState;
  entities: EntityState[];
  groups: GroupState[];
  overlays: string[];
}

/** Equal states give equal bytes. Content is referred to by key and is not included. */
export function encodeSnapshot({
  tick,
  digest,
  entities,
  groups,
  overlays,
  columns,
}: WorldState): Uint8Array {
  const header: SnapshotHeader = { tick, digest: digest.state, entities, groups, overlays };
  return packBundle(header, Object.values(columns).map(bytesOf));
}

/** The snapshot must come from this simulation revision. */
export function decodeSnapshot(bytes: Uint8Array): WorldState {
  const { header, parts } = unpackBundle(bytes, 'snapshot');
  const { tick, digest, entities, groups, overlays } = header as SnapshotHeader;
  const columns = createColumns(entities.length);
  Object.values(columns).forEach((column, i) => bytesOf(column).set(parts[i]));
  return { tick, digest: new Hasher(digest), entities, groups, overlays, columns };
}
