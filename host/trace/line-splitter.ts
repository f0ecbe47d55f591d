import { TextDecoder } from 'node:util';
import { decodeText, utf16Label } from '../../core/base/text.ts';
import { TRACE_LIMITS } from '../../core/trace/limits.ts';

const ENCODING_BYTES = 4;
const NOT_ASCII = /[\u0080-\u00ff]/;

/** Cuts a stream of bytes into lines, in any encoding and with any line ending that `decodeText` reads. */
export class LineSplitter {
  private head = Buffer.alloc(0);
  /** Null for single bytes, which are decoded line by line. */
  private utf16: TextDecoder | null | undefined;
  private rest = '';
  private endedOnReturn = false;

  /** The lines that these bytes complete. Of an overlong one, only enough is kept to show that it is. */
  push(bytes: Buffer): string[] {
    if (this.utf16 !== undefined) return this.split(bytes);
    this.head = Buffer.concat([this.head, bytes]);
    if (this.head.length < ENCODING_BYTES) return [];
    const label = utf16Label(this.head);
    this.utf16 = label ? new TextDecoder(label) : null;
    return this.split(this.head);
  }

  /** What follows the last line ending. */
  end(): string {
    return this.decoded(this.utf16 === undefined ? this.head.toString('latin1') : this.rest);
  }

  private split(bytes: Buffer): string[] {
    const text = this.utf16?.decode(bytes, { stream: true }) ?? bytes.toString('latin1');
    if (text === '') return [];
    const lines = (this.endedOnReturn && text[0] === '\n' ? text.slice(1) : text).split(/\r\n?|\n/);
    this.endedOnReturn = text.endsWith('\r');
    lines[0] = this.rest.length > TRACE_LIMITS.lineLength ? this.rest : this.rest + lines[0];
    this.rest = lines.pop() ?? '';
    return lines.map((line) => this.decoded(line));
  }

  private decoded(line: string): string {
    const isDone = this.utf16 || line.length > TRACE_LIMITS.lineLength || !NOT_ASCII.test(line);
    return isDone ? line : decodeText(Buffer.from(line, 'latin1'), '');
  }
}
