import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { constants, gunzipSync } from 'node:zlib';
import { startsWithText } from '../../core/base/bytes.ts';
import { InputError, messageOf } from '../../core/base/errors.ts';
import type { Notices } from '../../core/base/notices.ts';
import { DBC_MAGIC } from '../../core/content/exports/faction-dbc.ts';
import { looksLikeExport } from '../../core/content/exports/load-export.ts';
import { tableNamedBy } from '../../core/content/exports/which-table.ts';
import { looksLikeSql } from '../../core/content/sql/script.ts';
import { groundFormatByContent, groundFormatByName } from '../../core/ground/formats/registry.ts';
import { MCAP_MAGIC } from '../../core/recording/format.ts';
import { looksLikeScenario, type Scenario } from '../../core/scenario/scenario.ts';
import { isTreeLog, looksLikeTreeXml } from '../../core/trace/sources/behavior-tree-cpp.ts';
import { looksLikeTrace, mayBeTrace } from '../../core/trace/sources/parser.ts';
import { codeOf, onFile } from './file-errors.ts';
import { decodeText, looksLikeText } from './text.ts';

export type FileKind = 'sql' | 'table' | 'scenario' | 'ground' | 'factions' | 'recording' | 'trace';

const KINDS_BY_NAME: [RegExp, FileKind][] = [
  [/\.sql(\.gz)?$/i, 'sql'],
  [/\.(csv|tsv|json)(\.gz)?$/i, 'table'],
  [/\.(jsonl|ndjson|btlog)(\.gz)?$/i, 'trace'],
  [/\.ya?ml(\.gz)?$/i, 'scenario'],
  [/(^|[\\/])FactionTemplate\.dbc$/i, 'factions'],
  [/\.spoor(\.gz)?$/i, 'recording'],
];
const TEXT_KINDS: FileKind[] = ['sql', 'table', 'scenario', 'trace'];
/** Enough to get past the longest opening comment. */
const HEAD_BYTES = 256 * 1024;
/** It holds a trace's longest line. */
const LONG_HEAD_BYTES = 4_000_000;
const MAX_UNPACKED_BYTES = 2_000_000_000;
/** A gzip file may unpack to this much whatever its size, and beyond it only at this rate. */
const FREELY_UNPACKED_BYTES = 200_000_000;
const MAX_UNPACKING_RATE = 100;
/** A head's first bytes are tried alone, since this many unpack to a few megabytes at most. */
const FIRST_PACKED_BYTES = 4096;

export const kindByName = (path: string): FileKind | undefined =>
  groundFormatByName(path) ? 'ground' : KINDS_BY_NAME.find(([name]) => name.test(path))?.[1];
const isGzip = (bytes: Uint8Array): boolean => startsWithText(bytes, '\x1f\x8b');

/** The most that a gzip file of this size may unpack to. */
export const unpackingLimit = (packedBytes: number): number =>
  Math.max(MAX_UNPACKING_RATE * packedBytes, FREELY_UNPACKED_BYTES);

export const unpacksTooFar = (most: number, file: string): InputError =>
  new InputError(
    `the gzip file unpacks to more than ${most} bytes. Unpack it first, if it really is that large`,
    { file },
  );

function gunzip(bytes: Uint8Array, file: string, partial: boolean): Uint8Array {
  const most = Math.min(unpackingLimit(bytes.length), MAX_UNPACKED_BYTES);
  try {
    const finishFlush = partial ? constants.Z_SYNC_FLUSH : constants.Z_FINISH;
    return gunzipSync(bytes, { finishFlush, maxOutputLength: most });
  } catch (error) {
    if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw unpacksTooFar(most, file);
    if (codeOf(error) === 'Z_BUF_ERROR')
      throw new InputError('the gzip file is cut off', { file, offset: bytes.length });
    throw new InputError(`the gzip file does not unpack: ${messageOf(error)}`, { file });
  }
}

export const unpacked = (bytes: Uint8Array, file: string): Uint8Array =>
  isGzip(bytes) ? gunzip(bytes, file, false) : bytes;

/** The file's bytes, unpacked if it is gzipped. */
export const readBytes = (path: string): Uint8Array =>
  unpacked(
    onFile(path, 'read', () => readFileSync(path)),
    path,
  );

export const readText = (path: string, notices?: Notices): string =>
  decodeText(readBytes(path), path, notices);

function readHead(path: string, size = HEAD_BYTES): Uint8Array {
  return onFile(path, 'read', () => {
    const descriptor = openSync(path, 'r');
    try {
      const head = new Uint8Array(size);
      return head.subarray(0, readSync(descriptor, head));
    } finally {
      closeSync(descriptor);
    }
  });
}

function unpackedHead(path: string, mayBeCutOff = false, size = HEAD_BYTES): Uint8Array {
  const packed = readHead(path, size);
  if (!isGzip(packed)) return packed;
  for (let length = FIRST_PACKED_BYTES; ; length *= 2) {
    const isAll = length >= packed.length;
    const head = gunzip(packed.subarray(0, length), path, mayBeCutOff || !isAll || packed.length === size);
    if (isAll || head.length >= size) return head.subarray(0, size);
  }
}

export const isGzipFile = (path: string): boolean => isGzip(readHead(path));

export const readStart = (path: string): string => decodeText(unpackedHead(path), path);

/** Its first bytes, and the whole lines among them. Damage is left for whoever reads it all. */
export function readFirstLines(path: string, size = HEAD_BYTES): { bytes: Uint8Array; text: string } {
  const bytes = unpackedHead(path, true, size);
  const text = decodeText(bytes, path);
  if (bytes.length < size) return { bytes, text };
  const whole = text.slice(0, text.lastIndexOf('\n') + 1);
  return whole.length < text.length / 2 && size < LONG_HEAD_BYTES
    ? readFirstLines(path, LONG_HEAD_BYTES)
    : { bytes, text: whole };
}

/** Whether it is a trace or a table by its content, whatever its name. */
export const holdsData = (path: string): boolean => kindOfText(readStart(path), path, 'table') !== undefined;

/** A title above a header may start like SQL, and SQL and YAML may hold a line like a header, so the name says which to try first. */
function kindOfText(text: string, path: string, named: FileKind | undefined): FileKind | undefined {
  const tests: [FileKind, () => boolean][] = [
    ['table', () => looksLikeExport(text, path)],
    ['trace', () => looksLikeTreeXml(text) || looksLikeTrace(text)],
    ['scenario', () => looksLikeScenario(text)],
  ];
  const isData = named === 'table' || named === 'trace';
  tests.splice(isData ? 2 : 0, 0, ['sql', () => looksLikeSql(text)]);
  if (named === 'scenario' && looksLikeScenario(text) && !looksLikeSql(text)) return named;
  const mayBeLog = named === 'table' ? !tableNamedBy(basename(path)) : /\.(txt|log|dat)(\.gz)?$/i.test(path);
  if (mayBeLog) tests.push(['trace', () => mayBeTrace(text)]);
  return tests.find(([, fits]) => fits())?.[0];
}

/** What is in a file decides its kind. Its name only settles doubt, so that the right reader can say what is wrong. */
export function kindOf(path: string): FileKind {
  const head = unpackedHead(path);
  if (head.length === 0) throw new InputError('the file is empty', { file: path });
  if (startsWithText(head, MCAP_MAGIC)) return 'recording';
  if (startsWithText(head, DBC_MAGIC)) return 'factions';
  if (isTreeLog(head)) return 'trace';
  if (groundFormatByContent(head) ?? groundFormatByName(path)?.isHeaderless) return 'ground';
  const named = kindByName(path);
  if (looksLikeText(head)) {
    const kind = kindOfText(decodeText(head, path), path, named);
    if (kind) return kind;
  } else if (named && TEXT_KINDS.includes(named)) {
    const offset = head.findIndex((byte) => byte < 9);
    throw new InputError('it holds binary data, not text', { file: path, offset });
  }
  if (named) return named;
  const known = "SQL, a table's export, a scenario, ground, a trace or a recording";
  const reason = `it does not start like anything that Spoor reads: ${known}`;
  throw new InputError(reason, { file: path, offset: 0 });
}

export function besideScenario({ file }: Scenario, named: string): string {
  // Scenarios are shared between systems, so either slash separates folders.
  const path = named.replaceAll('\\', '/');
  return isAbsolute(path) ? path : join(dirname(file), path);
}
