import type { NavGrid } from '../navgrid/navgrid.ts';
import { rangeOf } from '../shapes/height-field.ts';
import { isHole, liquidAt, type LiquidSpot, type MapTile, TILE_CELLS, tileHeight } from './map-tile.ts';
import { TILE_SIZE, tileCoordinate, tileKey, worldCoordinate } from './tile-names.ts';

export interface TileSpot {
  row: number;
  column: number;
  height: number;
  hole: boolean;
  liquid: LiquidSpot | undefined;
}

/** The most samples along a side of the picture of all tiles. */
const MAX_MOSAIC_SAMPLES = 2048;

/** The height tiles of one map. */
export class TileSet {
  private readonly tiles = new Map<number, MapTile>();
  readonly addresses: { gx: number; gy: number }[] = [];

  add(gx: number, gy: number, tile: MapTile): void {
    this.tiles.set(tileKey(gx, gy), tile);
    this.addresses.push({ gx, gy });
  }

  /** Undefined off the tiles, and over a hole. */
  heightAt(x: number, y: number): number | undefined {
    return this.within(x, y, (tile, u, v) =>
      isHole(tile, Math.floor(u), Math.floor(v)) ? undefined : tileHeight(tile, u, v),
    );
  }

  spotAt(x: number, y: number): TileSpot | undefined {
    return this.within(x, y, (tile, u, v) => {
      const [row, column] = [Math.floor(u), Math.floor(v)];
      const height = tileHeight(tile, u, v);
      return { row, column, height, hole: isHole(tile, row, column), liquid: liquidAt(tile, row, column) };
    });
  }

  /** For each edge that two tiles share, the place where their heights differ most. */
  *seams(): Generator<{ x: number; y: number; z: number; gap: number }> {
    for (const { gx, gy } of this.addresses)
      for (const [down, across] of [
        [1, 0],
        [0, 1],
      ]) {
        const [own, next] = [
          this.tiles.get(tileKey(gx, gy)),
          this.tiles.get(tileKey(gx + down, gy + across)),
        ];
        if (!own || !next || gy + across > 63) continue;
        const places = Array.from({ length: TILE_CELLS + 1 }, (_, i) => {
          const [u, v] = down ? [TILE_CELLS, i] : [i, TILE_CELLS];
          const z = tileHeight(own, u, v);
          const gap = Math.abs(z - tileHeight(next, u - down * TILE_CELLS, v - across * TILE_CELLS));
          return { x: worldCoordinate(gx + u / TILE_CELLS), y: worldCoordinate(gy + v / TILE_CELLS), z, gap };
        });
        yield places.reduce((worst, each) => (each.gap > worst.gap ? each : worst));
      }
  }

  /** All tiles as one grid, for drawing. A few tiles keep every sample; a continent is thinned. */
  mosaic(): NavGrid {
    const rows = rangeOf(this.addresses.map(({ gx }) => gx));
    const columns = rangeOf(this.addresses.map(({ gy }) => gy));
    const [acrossX, acrossY] = [rows.max - rows.min + 1, columns.max - columns.min + 1];
    let steps = 2 * TILE_CELLS;
    while (steps * Math.max(acrossX, acrossY) > MAX_MOSAIC_SAMPLES) steps /= 2;
    const stride = TILE_CELLS / steps;
    const [countX, countY] = [acrossX * steps + 1, acrossY * steps + 1];
    const lowest = rangeOf([...this.tiles.values()].map(({ minHeight }) => minHeight)).min;
    const samples = new Float32Array(countX * countY).fill(lowest);
    for (const { gx, gy } of this.addresses) {
      const tile = this.tiles.get(tileKey(gx, gy));
      const last = ((columns.max - gy + 1) * countX + rows.max - gx + 1) * steps;
      for (let v = 0; tile && v <= steps; v++) {
        for (let u = 0; u <= steps; u++)
          samples[last - v * countX - u] = tileHeight(tile, u * stride, v * stride);
      }
    }
    const min = { x: worldCoordinate(rows.max + 1), y: worldCoordinate(columns.max + 1), z: lowest };
    const max = { x: worldCoordinate(rows.min), y: worldCoordinate(columns.min), z: rangeOf(samples).max };
    const [cells, spacing] = [Math.min(TILE_CELLS, steps), TILE_SIZE / steps];
    return {
      bounds: { min, max },
      cellSize: TILE_SIZE / cells,
      countX: acrossX * cells,
      countY: acrossY * cells,
      flags: new Uint16Array(acrossX * acrossY * cells * cells),
      regions: undefined,
      heights: {
        originX: min.x,
        originY: min.y,
        spacingX: spacing,
        spacingY: spacing,
        countX,
        countY,
        samples,
      },
    };
  }

  private within<Value>(
    x: number,
    y: number,
    read: (tile: MapTile, u: number, v: number) => Value,
  ): Value | undefined {
    const [down, across] = [tileCoordinate(x), tileCoordinate(y)];
    const [gx, gy] = [Math.floor(down), Math.floor(across)];
    const tile = gy >= 0 && gy < 64 ? this.tiles.get(tileKey(gx, gy)) : undefined;
    return tile && read(tile, (down - gx) * TILE_CELLS, (across - gy) * TILE_CELLS);
  }
}
