import { ByteReader } from '../../base/bytes.ts';
import { HINT_NODE_BYTES, HINT_NODES, type NgridExtras } from './ngrid-file.ts';

type FieldType = 'f32' | 'i32' | 'u32' | 'i16' | 'u16' | 'u8';
type Slot = [type: FieldType, offset: number];

interface FieldLayout {
  name: string;
  /** In versions 2, 3 and 5. */
  old: Slot;
  v7: Slot;
  /** In the narrow variant of version 2, where that differs. */
  narrow?: Slot;
  /** Left over from a search that ran before the file was saved. It says nothing about the map. */
  stale?: boolean;
}

const FIELDS: FieldLayout[] = [
  { name: 'centerHeight', old: ['f32', 0], v7: ['f32', 0] },
  { name: 'sessionId', old: ['i32', 4], v7: ['i32', 4], stale: true },
  { name: 'arrivalCost', old: ['f32', 8], v7: ['f32', 8], stale: true },
  { name: 'isOpen', old: ['u32', 12], v7: ['u8', 43], stale: true },
  { name: 'heuristic', old: ['f32', 16], v7: ['f32', 12], stale: true },
  { name: 'actorList', old: ['u32', 20], v7: ['u32', 16], stale: true },
  { name: 'x', old: ['i16', 24], v7: ['i16', 20] },
  { name: 'z', old: ['i16', 26], v7: ['i16', 22] },
  { name: 'additionalCost', old: ['f32', 28], v7: ['f32', 24] },
  { name: 'hintAsGoodCell', old: ['f32', 32], v7: ['f32', 28] },
  { name: 'additionalCostCount', old: ['u32', 36], v7: ['u16', 40] },
  { name: 'goodCellSessionId', old: ['i32', 40], v7: ['i32', 32], stale: true },
  { name: 'hintWeight', old: ['f32', 44], v7: ['f32', 36] },
  { name: 'arrivalDirection', old: ['i16', 48], v7: ['u8', 42], narrow: ['u8', 48], stale: true },
  { name: 'hintNode1', old: ['u16', 52], v7: ['u16', 44], narrow: ['u16', 50] },
  { name: 'hintNode2', old: ['u16', 54], v7: ['u16', 46], narrow: ['u16', 52] },
];

const READERS: Record<FieldType, (view: DataView, at: number) => number> = {
  f32: (view, at) => view.getFloat32(at, true),
  i32: (view, at) => view.getInt32(at, true),
  u32: (view, at) => view.getUint32(at, true),
  i16: (view, at) => view.getInt16(at, true),
  u16: (view, at) => view.getUint16(at, true),
  u8: (view, at) => view.getUint8(at),
};

interface CellField {
  name: string;
  stale: boolean;
  at(cell: number): number;
}

/** Every field of the cell records but the flags, which the grid has. */
export function cellFields({ major, narrow, cellRecords }: NgridExtras, cells: number): CellField[] {
  const { view } = new ByteReader(cellRecords, '');
  const recordBytes = cellRecords.length / cells;
  return FIELDS.map((field) => {
    const [type, offset] = major === 7 ? field.v7 : (narrow && field.narrow) || field.old;
    return {
      name: field.name,
      stale: field.stale ?? false,
      at: (cell) => READERS[type](view, cell * recordBytes + offset),
    };
  });
}

interface HintNode {
  column: number;
  row: number;
  distanceTo(node: number): number;
}

export function hintNodes({ hintTable }: NgridExtras): HintNode[] {
  const { view } = new ByteReader(hintTable, '');
  return Array.from({ length: HINT_NODES }, (_, node) => {
    const start = node * HINT_NODE_BYTES;
    return {
      column: view.getInt16(start + 4 * HINT_NODES, true),
      row: view.getInt16(start + 4 * HINT_NODES + 2, true),
      distanceTo: (other) => view.getFloat32(start + 4 * other, true),
    };
  });
}
