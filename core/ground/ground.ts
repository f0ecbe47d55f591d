import { InputError } from '../base/errors.ts';
import { sampleHeight } from './height-field.ts';
import { cellAt, type NavGrid } from './navgrid/navgrid.ts';
import { readNgrid } from './navgrid/ngrid-file.ts';

/** A ground file, unpacked. Recordings embed these as they are. */
export interface GroundFile {
  name: string;
  bytes: Uint8Array;
}

/** What creatures stand on. */
export class Ground {
  constructor(readonly grid: NavGrid) {}

  /** Where something at height `z` stands. Off the ground's edge that is `z` itself. */
  standingHeight(x: number, y: number, z: number): number {
    return cellAt(this.grid, x, y) < 0 ? z : sampleHeight(this.grid.heights, x, y);
  }
}

export function loadGround(files: readonly GroundFile[]): Ground | undefined {
  const [first, second] = files;
  if (second)
    throw new InputError(`only one grid can be open, and ${first.name} is one`, { file: second.name });
  return first && new Ground(readNgrid(first.bytes, first.name).grid);
}
