// A MaNGOS .map tile: the open ground of one square, without buildings or caves.
import { ByteReader } from '../../base/bytes.ts';

export const MAP_TILE_MAGIC = 'MAPS';
/** Cells along a tile's side. Rows run towards -x, and columns towards -y. */
export const TILE_CELLS = 128;

/** How an extractor differs from that of `z1.3`. */
interface Dialect {
  hasBuild?: boolean;
  lacksHoles?: boolean;
  /** Its blocks have only a kind of liquid, and no id. */
  lacksLiquidIds?: boolean;
  /** Its liquid's flags and kind are a byte each. */
  hasNarrowFlags?: boolean;
  /** The kind of liquid that each bit stands for. */
  liquids?: LiquidKind[];
}

type LiquidKind = 'water' | 'ocean' | 'magma' | 'slime';
const CLASSIC_LIQUIDS: LiquidKind[] = ['magma', 'ocean', 'slime', 'water'];
const LATER_LIQUIDS: LiquidKind[] = ['water', 'ocean', 'magma', 'slime'];
const DIALECTS = new Map<string, Dialect>([
  ['z1.3', {}],
  ['z1.4', { hasNarrowFlags: true }],
  ['s1.3', {}],
  ['s1.4', { hasNarrowFlags: true }],
  ['w0.5', { lacksHoles: true, lacksLiquidIds: true, liquids: LATER_LIQUIDS }],
  ['v1.1', { hasBuild: true, lacksHoles: true, lacksLiquidIds: true, liquids: LATER_LIQUIDS }],
  ['v1.2', { hasBuild: true, lacksLiquidIds: true, liquids: LATER_LIQUIDS }],
  ['v1.3', { hasBuild: true, liquids: LATER_LIQUIDS }],
  ['v1.4', { hasBuild: true, hasNarrowFlags: true, liquids: LATER_LIQUIDS }],
]);
const CORNERS = TILE_CELLS + 1;
const BLOCKS = 16 * 16;
/** Liquid levels at or below this, or absurdly high, mark dry cells. */
const DRY_LEVEL = -500;
const MAX_LEVEL = 1e6;

export interface Liquid {
  flags: number;
  type: number;
  offsetX: number;
  offsetY: number;
  width: number;
  height: number;
  level: number;
  /** One for each block of 8 × 8 cells; 0 is dry. */
  kinds: Uint8Array | undefined;
  levels: Float32Array | undefined;
}

export interface MapTile {
  version: string;
  sections: Record<string, { offset: number; size: number }>;
  areaFlags: number;
  encoding: 'flat' | 'uint16' | 'uint8' | 'float32';
  minHeight: number;
  maxHeight: number;
  /** Stored values: a height is `base + value × step`. */
  corners: ArrayLike<number>;
  centres: ArrayLike<number>;
  base: number;
  step: number;
  holes: Uint16Array | undefined;
  liquid: Liquid | undefined;
}

type Heights = Omit<MapTile, 'version' | 'sections' | 'areaFlags' | 'holes' | 'liquid'>;

function readHeights(reader: ByteReader): Heights {
  reader.expectText('MHGT');
  const flags = reader.u32('the height flags');
  const [minHeight, maxHeight] = [reader.f32('the lowest height'), reader.f32('the highest height')];
  const arrays = (read: (count: number, what: string) => ArrayLike<number>) => ({
    minHeight,
    maxHeight,
    corners: read(CORNERS * CORNERS, 'the corner heights'),
    centres: read(TILE_CELLS * TILE_CELLS, 'the centre heights'),
  });
  const scaled = (levels: number) => ({ base: minHeight, step: (maxHeight - minHeight) / levels });
  if (flags & 1)
    return { encoding: 'flat', ...arrays((count) => new Uint8Array(count)), base: minHeight, step: 0 };
  if (flags & 2) return { encoding: 'uint16', ...arrays(reader.u16s), ...scaled(0xffff) };
  if (flags & 4)
    return { encoding: 'uint8', ...arrays((count, what) => reader.take(count, what)), ...scaled(0xff) };
  return {
    encoding: 'float32',
    ...arrays((count, what) => reader.finiteF32s(count, what)),
    base: 0,
    step: 1,
  };
}

function readLiquid(reader: ByteReader, { hasNarrowFlags, lacksLiquidIds }: Dialect): Liquid {
  const what = 'the liquid';
  reader.expectText('MLIQ');
  const [first, second] = [reader.u16(what), reader.u16(what)];
  const [flags, type] = hasNarrowFlags ? [first & 0xff, first >> 8] : [first, second];
  const [offsetX, offsetY, width, height] = reader.take(4, what);
  const [level] = reader.f32s(1, what);
  // Each block's liquid id comes before the kinds.
  const kinds =
    flags & 1 ? undefined : reader.take((lacksLiquidIds ? 1 : 3) * BLOCKS, what).subarray(-BLOCKS);
  const levels = flags & 2 ? undefined : reader.f32s(width * height, what);
  return { flags, type, offsetX, offsetY, width, height, level, kinds, levels };
}

export function readMapTile(bytes: Uint8Array, file: string): MapTile {
  const reader = new ByteReader(bytes, file);
  reader.expectText(MAP_TILE_MAGIC);
  const version = reader.text(4, 'the version');
  const dialect =
    DIALECTS.get(version) ??
    reader.fail(
      `unknown .map version ${JSON.stringify(version)}; Spoor reads ${[...DIALECTS.keys()].join(', ')}`,
      4,
    );
  if (dialect.hasBuild) reader.u32("the client's build");
  const sections = Object.fromEntries(
    ['area', 'height', 'liquid', 'holes'].map((name) => [
      name,
      name === 'holes' && dialect.lacksHoles
        ? { offset: 0, size: 0 }
        : { offset: reader.u32('the header'), size: reader.u32('the header') },
    ]),
  );
  const section = <Value>(name: string, read: () => Value): Value | undefined => {
    if (sections[name].offset === 0) return undefined;
    reader.offset = 0;
    reader.take(sections[name].offset, `what comes before the ${name} section`);
    return read();
  };
  return {
    version,
    sections,
    areaFlags: section('area', () => (reader.expectText('AREA'), reader.u16('the area flags'))) ?? 0,
    ...(section('height', () => readHeights(reader)) ?? reader.fail('it has no heights', 16)),
    liquid: section('liquid', () => readLiquid(reader, dialect)),
    holes: section('holes', () => (sections.holes.size > 0 ? reader.u16s(BLOCKS, 'the holes') : undefined)),
  };
}

/** `u` and `v` count cells along the rows and the columns, from 0 to 128. A cell is four triangles round its centre. */
export function tileHeight({ corners, centres, base, step }: MapTile, u: number, v: number): number {
  const [row, column] = [Math.min(Math.floor(u), TILE_CELLS - 1), Math.min(Math.floor(v), TILE_CELLS - 1)];
  const [p, q, at] = [u - row, v - column, row * CORNERS + column];
  const [a, b, c, d] = [corners[at], corners[at + CORNERS], corners[at + 1], corners[at + CORNERS + 1]];
  const m = 2 * centres[row * TILE_CELLS + column];
  if (p + q < 1)
    return base + step * (p > q ? a + p * (b - a) + q * (m - a - b) : a + p * (m - a - c) + q * (c - a));
  return base + step * (m - d + (p > q ? p * (b + d - m) + q * (d - b) : p * (d - c) + q * (c + d - m)));
}

const blockOf = (row: number, column: number): number => (row >> 3) * 16 + (column >> 3);

export function isHole({ holes }: MapTile, row: number, column: number): boolean {
  return ((holes?.[blockOf(row, column)] ?? 0) & (1 << (4 * ((row & 7) >> 1) + ((column & 7) >> 1)))) !== 0;
}

export type LiquidSpot = { level: number; kind: LiquidKind };

export function liquidAt({ liquid, version }: MapTile, row: number, column: number): LiquidSpot | undefined {
  if (!liquid) return undefined;
  const [down, across] = [row - liquid.offsetY, column - liquid.offsetX];
  if (down < 0 || down >= liquid.height || across < 0 || across >= liquid.width) return undefined;
  const level = liquid.levels?.[down * liquid.width + across] ?? liquid.level;
  const bits = liquid.kinds?.[blockOf(row, column)] ?? liquid.type;
  if (bits === 0 || !(level > DRY_LEVEL && level < MAX_LEVEL)) return undefined;
  return {
    level,
    kind: (DIALECTS.get(version)?.liquids ?? CLASSIC_LIQUIDS).find((_, bit) => bits & (1 << bit)) ?? 'water',
  };
}
