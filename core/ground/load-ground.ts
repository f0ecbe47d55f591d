import { InputError } from '../base/errors.ts';
import { baseName, decodeText } from '../base/text.ts';
import { groundFormatByContent, groundFormatByName, type GroundFormat } from './formats.ts';
import { Ground, type GroundParts } from './ground.ts';
import { readAimesh } from './navgrid/aimesh-file.ts';
import { readHeightPng } from './navgrid/height-png.ts';
import { readLsgGrid } from './navgrid/lsg-file.ts';
import { readMovingAiMap } from './navgrid/moving-ai.ts';
import { readNgrid } from './navgrid/ngrid-file.ts';
import { readOverlay } from './navgrid/overlay.ts';
import { readMapTile } from './tiles/map-tile.ts';
import { readMmap, readNavmeshTile } from './tiles/navmesh-tile.ts';
import { tileAddressOf } from './tiles/tile-names.ts';
import { TileSet } from './tiles/tile-set.ts';

/** A ground file, unpacked. Recordings embed these as they are. */
export interface GroundFile {
  name: string;
  bytes: Uint8Array;
}

function addFile(parts: GroundParts, format: GroundFormat, { name: file, bytes }: GroundFile): void {
  const setGrid = (read: Pick<NonNullable<GroundParts['base']>, 'grid' | 'extras'>): void => {
    if (parts.base)
      throw new InputError(`only one grid can be open, and ${parts.base.file} is one`, { file });
    parts.base = { ...read, format, file };
  };
  switch (format) {
    case 'ngrid':
      return setGrid(readNgrid(bytes, file));
    case 'lsg':
      return setGrid({ grid: readLsgGrid(bytes, file) });
    case 'movingAi':
      return setGrid({ grid: readMovingAiMap(decodeText(bytes, file), file) });
    case 'png':
      return setGrid({ grid: readHeightPng(bytes, file) });
    case 'flagOverlay':
    case 'regionOverlay': {
      const overlay = readOverlay(bytes, file, format === 'flagOverlay' ? 'flags' : 'regions');
      parts.overlays = [
        ...parts.overlays.filter(({ name }) => name !== baseName(file)),
        { ...overlay, name: baseName(file) },
      ];
      return;
    }
    case 'aimesh':
      return void parts.aimeshes.push(readAimesh(bytes, file));
    case 'mmap':
      return void (parts.navmeshParameters = readMmap(bytes, file));
    case 'navmeshTile':
      return void parts.navmesh.push(readNavmeshTile(bytes, file));
    case 'mapTile': {
      const [tile, address] = [readMapTile(bytes, file), tileAddressOf(file)?.tile];
      if (!address)
        throw new InputError("only a tile's name says where it lies, so it must be like 3095334.map", {
          file,
        });
      (parts.tiles ??= new TileSet()).add(address.gx, address.gy, tile);
    }
  }
}

/** Undefined when the files hold nothing to stand on. */
export function loadGround(files: readonly GroundFile[]): Ground | undefined {
  const parts: GroundParts = { overlays: [], aimeshes: [], navmesh: [] };
  for (const file of files) {
    const format = groundFormatByContent(file.bytes) ?? groundFormatByName(file.name);
    if (!format) throw new InputError('it is not ground that Spoor reads', { file: file.name, offset: 0 });
    addFile(parts, format, file);
  }
  const { base, tiles, navmesh, overlays, aimeshes } = parts;
  if (!base && overlays.length > 0) {
    const reason =
      'an overlay only changes a grid. Open its .aimesh_ngrid or .LSGNGRID first, or together with it';
    throw new InputError(reason, { file: overlays[0].name });
  }
  const hasTiles = tiles !== undefined || navmesh.length > 0;
  if (base && hasTiles)
    throw new InputError("a grid and a server's tiles cannot be one ground", { file: base.file });
  return base || hasTiles || aimeshes.length > 0 ? new Ground(parts) : undefined;
}
