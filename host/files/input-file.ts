import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { constants, gunzipSync } from 'node:zlib';
import { startsWithText } from '../../core/base/bytes.ts';
import { InputError, messageOf } from '../../core/base/errors.ts';
import { decodeText, looksLikeText } from '../../core/base/text.ts';
import { looksLikeSql } from '../../core/content/sql/script.ts';
import { DBC_MAGIC } from '../../core/content/tables/faction-dbc.ts';
import { groundFormatByContent, groundFormatByName } from '../../core/ground/formats.ts';
import { MCAP_MAGIC } from '../../core/recording/format.ts';
import { looksLikeScenario } from '../../core/scenario/scenario.ts';
import { looksLikeExport } from '../../core/content/exports/load-export.ts';
import { looksLikeTrace } from '../../core/trace/recognise.ts';
import { codeOf, onFile } from './file-errors.ts';

export type FileKind = 'sql' | 'table' | 'scenario' | 'ground' | 'factions' | 'recording' | 'trace';

const KINDS_BY_NAME: [RegExp, FileKind][] = [
  [/\.sql(\.gz)?$/i, 'sql'],
  [/\.(csv|tsv|json)(\.gz)?$/i, 'table'],
  [/\.(jsonl|ndjson)(\.gz)?$/i, 'trace'],
  [/\.ya?ml(\.gz)?$/i, 'scenario'],
  [/(^|[\\/])FactionTemplate\.dbc$/i, 'factions'],
  [/\.spoor(\.gz)?$/i, 'recording'],
];
const TEXT_KINDS: FileKind[] = ['sql', 'table', 'scenario', 'trace'];
/** Enough to get past the longest opening comment. */
const HEAD_BYTES = 256 * 1024;
const MAX_UNPACKED_BYTES = 2_000_000_000;

export const kindByName = (path: string): FileKind | undefined =>
  groundFormatByName(path) ? 'ground' : KINDS_BY_NAME.find(([name]) => name.test(path))?.[1];
const isGzip = (bytes: Uint8Array): boolean => startsWithText(bytes, '\x1f\x8b');

function gunzip(bytes: Uint8Array, file: string, partial: boolean): Uint8Array {
  try {
    const finishFlush = partial ? constants.Z_SYNC_FLUSH : constants.Z_FINISH;
    return gunzipSync(bytes, { finishFlush, maxOutputLength: MAX_UNPACKED_BYTES });
  } catch (error) {
    if (codeOf(error) === 'Z_BUF_ERROR')
      throw new InputError('the gzip file is cut off', { file, offset: bytes.length });
    throw new InputError(`the gzip file does not unpack: ${messageOf(error)}`, { file });
  }
}

/** The file's bytes, unpacked if it is gzipped. */
export function readBytes(path: string): Uint8Array {
  const bytes = onFile(path, 'read', () => readFileSync(path));
  return isGzip(bytes) ? gunzip(bytes, path, false) : bytes;
}

export const readText = (path: string): string => decodeText(readBytes(path), path);

function readHead(path: string): Uint8Array {
  return onFile(path, 'read', () => {
    const descriptor = openSync(path, 'r');
    try {
      const head = new Uint8Array(HEAD_BYTES);
      return head.subarray(0, readSync(descriptor, head));
    } finally {
      closeSync(descriptor);
    }
  });
}

export const isGzipFile = (path: string): boolean => isGzip(readHead(path));

/** A title above a header may start like SQL, and SQL and YAML may hold a line like a header, so the name says which to try first. */
function kindOfText(text: string, path: string, named: FileKind | undefined): FileKind | undefined {
  const tests: [FileKind, () => boolean][] = [
    ['table', () => looksLikeExport(text, path)],
    ['trace', () => looksLikeTrace(text)],
    ['scenario', () => looksLikeScenario(text)],
  ];
  const isData = named === 'table' || named === 'trace';
  tests.splice(isData ? 2 : 0, 0, ['sql', () => looksLikeSql(text)]);
  if (named === 'scenario' && looksLikeScenario(text) && !looksLikeSql(text)) return named;
  return tests.find(([, fits]) => fits())?.[0];
}

/** What is in a file decides its kind. Its name only settles doubt, so that the right reader can say what is wrong. */
export function kindOf(path: string): FileKind {
  const packed = readHead(path);
  const head = isGzip(packed) ? gunzip(packed, path, packed.length === HEAD_BYTES) : packed;
  if (head.length === 0) throw new InputError('the file is empty', { file: path });
  if (startsWithText(head, MCAP_MAGIC)) return 'recording';
  if (startsWithText(head, DBC_MAGIC)) return 'factions';
  if (groundFormatByContent(head)) return 'ground';
  const named = kindByName(path);
  if (looksLikeText(head)) {
    const kind = kindOfText(decodeText(head, path), path, named);
    if (kind) return kind;
  } else if (named && TEXT_KINDS.includes(named)) {
    throw new InputError('it holds binary data, not text', {
      file: path,
      offset: head.findIndex((byte) => byte < 9),
    });
  }
  if (named) return named;
  const known = "SQL, a table's export, a scenario, ground, a trace or a recording";
  throw new InputError(`it does not start like anything that Spoor reads: ${known}`, {
    file: path,
    offset: 0,
  });
}
