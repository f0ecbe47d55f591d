import { ByteReader } from '../../base/bytes.ts';
import { FLAG, type NavGrid } from './navgrid.ts';

export interface OverlayRectangle {
  column: number;
  row: number;
  width: number;
  height: number;
  values: Uint16Array | Uint32Array;
}

/** Replaces rectangles of a grid's flags or region words. It does not say which grid. */
export interface Overlay {
  /** The file's name, without its folder. */
  name: string;
  replaces: 'flags' | 'regions';
  rectangles: OverlayRectangle[];
  /** Later flag overlays end in a byte whose meaning is unknown. */
  trailing: Uint8Array;
}

export function readOverlay(
  bytes: Uint8Array,
  file: string,
  replaces: Overlay['replaces'],
): Omit<Overlay, 'name'> {
  const reader = new ByteReader(bytes, file);
  const version = reader.u8('the version');
  if (version !== 1) reader.fail(`unknown overlay version ${version}; Spoor reads 1`, 0);
  const [readNumber, readValues] =
    replaces === 'flags' ? [reader.i32, reader.u16s] : [reader.u16, reader.u32s];
  const rectangles = Array.from({ length: reader.u8('the rectangle count') }, (_, i) => {
    const what = `rectangle ${i + 1}`;
    const [column, row, width, height] = [what, what, what, what].map(readNumber);
    if (width < 0 || height < 0) reader.fail(`${what} is ${width} × ${height} cells`, reader.offset - 8);
    return { column, row, width, height, values: readValues(width * height, what) };
  });
  if (reader.remaining > 1) reader.fail(`${reader.remaining} bytes follow the last rectangle`);
  return { replaces, rectangles, trailing: reader.take(reader.remaining, 'the end') };
}

/** Overlays have no magic number, but their sizes add up under only one of the two layouts. */
export function overlayKindOf(bytes: Uint8Array): Overlay['replaces'] | undefined {
  return (['flags', 'regions'] as const).find((kind) => {
    try {
      return readOverlay(bytes, '', kind).rectangles.length > 0;
    } catch {
      return false;
    }
  });
}

/** A new grid. Structures stay, since early overlays leave them out and would erase them. */
export function applyOverlay(grid: NavGrid, { replaces, rectangles }: Overlay): NavGrid {
  const { countX, countY } = grid;
  const flags = replaces === 'flags' ? grid.flags.slice() : grid.flags;
  const regions =
    replaces === 'regions' ? (grid.regions?.slice() ?? new Uint32Array(flags.length)) : grid.regions;
  for (const { column, row, width, values } of rectangles) {
    values.forEach((value, i) => {
      const [x, y] = [column + (i % width), row + Math.floor(i / width)];
      if (x < 0 || x >= countX || y < 0 || y >= countY) return;
      const cell = y * countX + x;
      if (replaces === 'regions' && regions) regions[cell] = value;
      else if (!(grid.flags[cell] & FLAG.structure)) flags[cell] = value;
    });
  }
  return { ...grid, flags, regions };
}
