import { InputError } from '../../core/base/errors.ts';
import type { Ground } from '../../core/ground/ground.ts';
import type { Spot } from '../../core/ground/layers/survey.ts';
import { loadGround, noteRemarks } from '../../core/ground/load-ground.ts';
import { chooseTiles, tilesAround, tilesByMap } from '../../core/ground/tiles/choose-tiles.ts';
import { TILE_SIZE, tileAddressOf, tileKey } from '../../core/ground/tiles/tile-names.ts';
import { boundsOf } from '../../core/math/geometry.ts';
import { readSources } from '../../core/run/choose-ground.ts';
import { chooseMap } from '../../core/run/plan.ts';
import { gather } from '../inputs/gather.ts';
import { fetchInputs } from '../inputs/load-inputs.ts';
import { type GroundFlags, groundChoicesOf } from './ground-options.ts';
import { showNotices } from './terminal.ts';

/** The ground among the inputs. With `spots`, only the tiles around them are read, and they may settle the map. */
export async function openGround(
  paths: string[],
  flags: GroundFlags & { map?: number; against?: string[] },
  spots: Spot[] = [],
): Promise<Ground> {
  const { map } = flags;
  const gathered = gather(paths, undefined, { ...groundChoicesOf(flags), against: flags.against });
  const { groundSources, notices, title } = await fetchInputs({
    ...gathered,
    database: undefined,
    files: gathered.files.filter(({ kind }) => kind === 'ground'),
  });
  const area = boundsOf(spots.map(({ x, y }) => ({ x, y, z: 0 })));
  const under = area && tilesAround([area], 0);
  const covering = groundSources.filter(({ name }) => {
    const tile = tileAddressOf(name)?.tile;
    return tile && under?.has(tileKey(tile.gx, tile.gy));
  });
  const candidates = tilesByMap(covering.length > 0 && map === undefined ? covering : groundSources);
  const chosen = chooseMap(candidates, 'tile file', map, title);
  // A lone tile is wanted whatever is asked of it.
  const wanted = area && covering.length > 0 ? tilesAround([area], TILE_SIZE) : undefined;
  const files = readSources(chooseTiles(groundSources, chosen, wanted, notices));
  const ground = loadGround(files);
  noteRemarks(ground, notices);
  showNotices(notices.list());
  if (!ground) throw new InputError('it holds no grid, mesh or tile', { file: title });
  return ground;
}
