// The costly part of writing a recording: encoding columns, and compressing. A host may give it a thread of its own.
import { packBundle } from '../base/bytes.ts';
import { toUtf8 } from '../base/text.ts';
import type { PackedChunk } from './chunk.ts';
import { ColumnEncoder } from './column-codec.ts';
import { type Envelope, packMessage } from './container.ts';
import type { BlockOutline } from './frame-block.ts';
import type { Zstd } from './zstd.ts';

export interface ColumnEncoding {
  quantum: number;
  smooth: boolean;
  mayBeEmpty: boolean;
}

/** Calls take effect in order, and what they are given may change as soon as they return. */
export interface Packer {
  /** How many writes may still be under way when the recorder goes on. */
  readonly backlog: number;
  /** Adds a tick to the block in progress. Its first has the `encodings`. */
  addColumns(columns: ArrayLike<number>[], count: number, encodings?: ColumnEncoding[]): void | Promise<void>;
  /** Ends the block. */
  packFrames(envelope: Envelope, outline: BlockOutline): PackedChunk | Promise<PackedChunk>;
  pack(envelope: Envelope, data: Uint8Array | string): PackedChunk | Promise<PackedChunk>;
}

const isSame = (a: ColumnEncoding, b: ColumnEncoding | undefined): boolean =>
  a.quantum === b?.quantum && a.smooth === b.smooth && a.mayBeEmpty === b.mayBeEmpty;

/** Packs on the caller's thread. */
export class LocalPacker implements Packer {
  readonly backlog = 0;
  private readonly columns: ArrayLike<number>[] = [];
  private encodings: ColumnEncoding[] = [];
  private encoders: ColumnEncoder[] = [];

  constructor(private readonly zstd: Zstd) {}

  /** A column that is left out is as it was. */
  addColumns(columns: (ArrayLike<number> | undefined)[], count: number, encodings?: ColumnEncoding[]): void {
    if (encodings) {
      this.encoders = encodings.map((each, i) =>
        isSame(each, this.encodings[i])
          ? this.encoders[i]
          : new ColumnEncoder(each.quantum, each.smooth, each.mayBeEmpty),
      );
      this.encodings = encodings;
    }
    columns.forEach((values, i) =>
      this.encoders[i].add((this.columns[i] = values ?? this.columns[i]), count, !values),
    );
  }

  packFrames(envelope: Envelope, { header, shapes }: BlockOutline): PackedChunk {
    const parts = this.encoders.map((encoder) => encoder.finish());
    return this.pack(envelope, packBundle(header, shapes ? [...parts, toUtf8(shapes)] : parts));
  }

  pack(envelope: Envelope, data: Uint8Array | string): PackedChunk {
    return packMessage(envelope, typeof data === 'string' ? toUtf8(data) : data, this.zstd);
  }
}
