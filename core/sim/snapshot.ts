import { bytesOf, packBundle, unpackBundle } from '../base/bytes.ts';
import { Hasher, type HashState } from '../math/hash.ts';
import { createColumns } from './columns.ts';
import type { PlainState } from './state.ts';
import type { WorldState } from './world.ts';

interface SnapshotHeader extends PlainState {
  tick: number;
  digest: HashState;
}

/** Equal states give equal bytes. Content is referred to by key and is not included. */
export function encodeSnapshot(state: WorldState): Uint8Array {
  const {
    tick,
    digest,
    entities,
    groups,
    pools,
    facts,
    runningScripts,
    calls,
    joinings,
    lifeChanges,
    overlays,
  } = state;
  const header: SnapshotHeader = {
    tick,
    digest: digest.state,
    entities,
    groups,
    pools,
    facts,
    runningScripts,
    calls,
    joinings,
    lifeChanges,
    overlays,
  };
  return packBundle(header, Object.values(state.columns).map(bytesOf));
}

/** The snapshot must come from this simulation revision. */
export function decodeSnapshot(bytes: Uint8Array): WorldState {
  const { header, parts } = unpackBundle(bytes, 'snapshot');
  const plain = header as SnapshotHeader;
  const columns = createColumns(plain.entities.length);
  Object.values(columns).forEach((column, i) => bytesOf(column).set(parts[i]));
  return { ...plain, digest: new Hasher(plain.digest), columns };
}
