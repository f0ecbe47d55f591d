import { TRACE_LIMITS } from '../../core/trace/limits.ts';
import { TextStream } from '../files/text.ts';

/** Cuts a stream of bytes into lines. */
export class LineSplitter {
  private readonly text = new TextStream();
  private rest = '';

  /** The lines that these bytes complete. Of an overlong one, only enough is kept to show that it is. */
  push(bytes: Uint8Array, isLast = false): string[] {
    // Files that have been joined keep their byte-order marks.
    const lines = this.text.write(bytes, isLast).replaceAll('\n\ufeff', '\n').split('\n');
    lines[0] = this.rest.length > TRACE_LIMITS.lineLength ? this.rest : this.rest + lines[0];
    this.rest = lines.pop() ?? '';
    return lines;
  }

  /** The remaining lines. The last is what follows the last line ending. */
  end(): string[] {
    return [...this.push(new Uint8Array(), true), this.rest];
  }
}
