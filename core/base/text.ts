import { formatPlace, InputError, type Place } from './errors.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const toUtf8 = (text: string): Uint8Array => encoder.encode(text);
export const fromUtf8 = (bytes: Uint8Array): string => decoder.decode(bytes);

export function utf16Label(bytes: Uint8Array): string | undefined {
  const [a, b, c, d] = bytes;
  if (a === 0xff && b === 0xfe) return 'utf-16le';
  if (a === 0xfe && b === 0xff) return 'utf-16be';
  const printable = (byte: number): boolean => byte >= 9 && byte < 0x7f;
  if (printable(a) && b === 0 && printable(c) && d === 0) return 'utf-16le';
  if (a === 0 && printable(b) && c === 0 && printable(d)) return 'utf-16be';
  return undefined;
}

/** Whether the bytes start as text does, in any encoding that `decodeText` reads. */
export function looksLikeText(bytes: Uint8Array): boolean {
  return utf16Label(bytes) !== undefined || !bytes.subarray(0, 512).some((byte) => byte < 9);
}

/** The longest string that V8 can hold, rounded down. */
const MAX_TEXT_BYTES = 500_000_000;

function refuseTooLong({ length }: Uint8Array, file: string): void {
  if (length > MAX_TEXT_BYTES)
    throw new InputError(`${length} bytes of text; the limit is ${MAX_TEXT_BYTES}`, { file });
}

const withNewlines = (text: string): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text);

/** Reads text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending. */
export function decodeText(bytes: Uint8Array, file: string): string {
  refuseTooLong(bytes, file);
  let text: string;
  try {
    text = new TextDecoder(utf16Label(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder(utf16Label(bytes) ?? 'windows-1252').decode(bytes);
  }
  return withNewlines(text);
}

/** A text that is decoded as it is read. Every piece but the last ends with a newline. */
export interface TextPieces {
  /** Undefined at the end. */
  next(): string | undefined;
  /** The share of the whole that has been given. */
  readonly share: number;
}

const PIECE_BYTES = 500_000;
const NEWLINE = 10;

/** As `decodeText`, for a file so long that its whole text would take much memory. */
export function decodePieces(bytes: Uint8Array, file: string, pieceBytes = PIECE_BYTES): TextPieces {
  refuseTooLong(bytes, file);
  const ends = [0];
  // In UTF-16 that byte need not be a newline.
  const step = utf16Label(bytes) ? bytes.length : pieceBytes;
  for (let end = 0; end < bytes.length;)
    ends.push((end = bytes.indexOf(NEWLINE, end + step) + 1 || bytes.length));
  const decode = (label: string, piece: number): string =>
    new TextDecoder(label, { fatal: true, ignoreBOM: piece > 1 }).decode(
      bytes.subarray(ends[piece - 1], ends[piece]),
    );
  let label = 'utf-8';
  try {
    if (ends.length > 2) for (let piece = 1; piece < ends.length; piece++) decode(label, piece);
  } catch {
    label = 'windows-1252';
  }
  let given = 0;
  return {
    next() {
      if (given === ends.length - 1) return undefined;
      given++;
      return ends.length > 2 ? withNewlines(decode(label, given)) : decodeText(bytes, file);
    },
    get share() {
      return ends[given] / Math.max(1, bytes.length);
    },
  };
}

/** Orders by code unit, which is the same under every locale. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

export function editDistance(a: string, b: string): number {
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const current = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      current[j] = Math.min(replace, previous[j] + 1, current[j - 1] + 1);
    }
    previous = current;
  }
  return previous[b.length];
}

const MAX_MISTYPED_LENGTH = 200;

/** A sentence to append to a message about a mistyped word, or '' when no option is close. */
export function didYouMean(word: string, options: Iterable<string>): string {
  if (word.length > MAX_MISTYPED_LENGTH) return '';
  let best = '';
  let bestDistance = Math.max(3, Math.ceil(word.length / 3));
  for (const option of options) {
    if (Math.abs(option.length - word.length) >= bestDistance) continue;
    const distance = editDistance(word.toLowerCase(), option.toLowerCase());
    if (distance < bestDistance) [best, bestDistance] = [option, distance];
  }
  return best && `. Did you mean "${best}"?`;
}

/** `mm:ss.t`, or `h:mm:ss.t` from one hour on. */
export function formatClock(milliseconds: number): string {
  const tenths = Math.floor(milliseconds / 100);
  const seconds = Math.floor(tenths / 10);
  const two = (value: number): string => String(value).padStart(2, '0');
  const clock = `${two(Math.floor(seconds / 60) % 60)}:${two(seconds % 60)}.${tenths % 10}`;
  return seconds < 3600 ? clock : `${Math.floor(seconds / 3600)}:${clock}`;
}

const POWERS_OF_TEN = [1, 10, 100, 1000];

/** At most `digits` decimals, without trailing zeros. */
export function formatNumber(value: number, digits = 2): string {
  // toFixed is slow. Rounding by arithmetic gives the same, except near a tie.
  const scale = POWERS_OF_TEN[digits];
  const scaled = value * scale;
  const rounded = Math.round(scaled);
  const isClear = Math.abs(scaled) < 1e9 && Math.abs(scaled - rounded) < 0.499;
  return String(isClear ? rounded / scale : Number(value.toFixed(digits)));
}

export const baseName = (path: string): string => path.split(/[\\/]/).at(-1) ?? path;

/** Without the folder, which is long and says nothing to someone else. */
export const shortPlace = ({ file, line }: Place): string => formatPlace({ file: baseName(file), line });
