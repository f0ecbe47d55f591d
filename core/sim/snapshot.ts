import { VM_OPTIONS } from '../ai/groups/call-outs.ts';
import { LuaVm, type VmHandles } from '../ai/lua/vm.ts';
import { bytesOf, packBundle, unpackBundle } from '../base/bytes.ts';
import { Hasher, type HashState } from '../math/hash.ts';
import { createColumns } from './columns.ts';
import type { Setup } from './setup.ts';
import type { PlainState } from './state.ts';
import type { WorldState } from './world.ts';

interface SnapshotHeader extends PlainState {
  tick: number;
  digest: HashState;
  handles?: VmHandles;
}

/** Equal states give equal bytes. Content is referred to by key and is not included. Lua's memory comes last. */
export function encodeSnapshot(state: WorldState): Uint8Array {
  const {
    tick,
    digest,
    lua,
    entities,
    groups,
    pools,
    facts,
    runningScripts,
    calls,
    joinings,
    skirmish,
    lifeChanges,
    overlays,
  } = state;
  const header: SnapshotHeader = {
    tick,
    digest: digest.state,
    handles: lua?.handles,
    entities,
    groups,
    pools,
    facts,
    runningScripts,
    calls,
    joinings,
    skirmish,
    lifeChanges,
    overlays,
  };
  return packBundle(header, [...Object.values(state.columns).map(bytesOf), ...(lua ? [lua.image()] : [])]);
}

/** The snapshot must come from this simulation revision. */
export function decodeSnapshot(bytes: Uint8Array, { armies }: Setup): WorldState {
  const { header, parts } = unpackBundle(bytes, 'snapshot');
  const { handles, ...plain } = header as SnapshotHeader;
  const columns = createColumns(plain.entities.length);
  Object.values(columns).forEach((column, i) => bytesOf(column).set(parts[i]));
  const lua =
    armies && handles && new LuaVm(armies.engine, VM_OPTIONS, { handles, image: parts[parts.length - 1] });
  return { ...plain, digest: new Hasher(plain.digest), columns, lua };
}
