// Reads the files of a trace into samples.
import { createReadStream, statSync } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { startsWithText } from '../../core/base/bytes.ts';
import { InputError } from '../../core/base/errors.ts';
import { MCAP_MAGIC } from '../../core/recording/format.ts';
import { sizeOf } from '../../core/trace/crowd.ts';
import type { TraceOptions } from '../../core/trace/options.ts';
import type { TraceReading } from '../../core/trace/reading.ts';
import { recognise } from '../../core/trace/recognise.ts';
import { Restarts } from '../../core/trace/restarts.ts';
import type { Sample } from '../../core/trace/sample.ts';
import {
  declareXml,
  isTreeLog,
  looksLikeTreeXml,
  readTreeLog,
  runnerOf,
} from '../../core/trace/sources/behavior-tree-cpp.ts';
import { type Approach, readHead, TraceParser } from '../../core/trace/sources/parser.ts';
import { codeOf, onFile } from '../files/file-errors.ts';
import {
  isGzipFile,
  readBytes,
  readFirstLines,
  readText,
  unpackingLimit,
  unpacksTooFar,
} from '../files/input-file.ts';
import { looksLikeText } from '../files/text.ts';
import { LineSplitter } from './line-splitter.ts';

/** `length` is about that of the sample's text. */
type Take = (sample: Sample, length: number) => void;

/** A capture's sample is about as large as a line of this many characters. */
const CAPTURED_LENGTH = 250;
/** Likewise a member of a crowd. */
const MEMBER_LENGTH = 16;
const CHUNK_BYTES = 256 * 1024;

async function readLines(
  reading: TraceReading,
  approach: Approach,
  take: Take,
  onProgress: (fraction: number) => void,
): Promise<void> {
  const { file } = reading;
  const [isPacked, { size }] = [isGzipFile(file), statSync(file)];
  const source = createReadStream(file, { highWaterMark: CHUNK_BYTES });
  // A failure of either stream ends the loop below.
  const chunks: AsyncIterable<Buffer> = isPacked ? pipeline(source, createGunzip(), () => undefined) : source;
  let length = 0;
  const splitter = new LineSplitter();
  const restarts = new Restarts(reading, take);
  const parser = new TraceParser(
    reading,
    (sample) =>
      restarts.add(
        sample,
        reading.isCapture ? CAPTURED_LENGTH : sample.crowd ? MEMBER_LENGTH * sizeOf(sample) : length,
      ),
    approach,
  );
  const read = (text: string): void => {
    length = text.length;
    parser.take(text);
  };
  let unpacked = 0;
  try {
    for await (const chunk of chunks) {
      if (isPacked && (unpacked += chunk.length) > unpackingLimit(source.bytesRead))
        throw unpacksTooFar(unpackingLimit(source.bytesRead), file);
      splitter.push(chunk).forEach(read);
      onProgress(source.bytesRead / size);
    }
    splitter.end().forEach(read);
  } catch (error) {
    if (!codeOf(error).startsWith('Z_')) throw error;
    parser.flush();
    reading.reject('the gzip file is cut off or damaged from here on', parser.line);
  }
  parser.end();
  restarts.end();
}

function refuseBinary(head: Uint8Array, file: string): void {
  if (startsWithText(head, MCAP_MAGIC))
    throw new InputError('this is a recording already, and not a trace', { file });
  if (!looksLikeText(head))
    throw new InputError(
      'it holds binary data, and a trace is JSON Lines, a table, a .btlog, or the text that WowPacketParser makes of a capture',
      { file, offset: 0 },
    );
}

type Opened = ReturnType<typeof readHead> & { form: 'lines' | 'tree' | 'tree log' };

export function openTraceFile(file: string, options: TraceOptions): Opened {
  // Looking at the start of a pipe would take it away.
  if (!onFile(file, 'read', () => statSync(file)).isFile())
    throw new InputError('cannot read it: it is not a plain file. "spoor listen" takes a stream', { file });
  const { bytes, text } = readFirstLines(file);
  const form = isTreeLog(bytes) ? 'tree log' : looksLikeTreeXml(text) ? 'tree' : 'lines';
  if (form === 'lines') refuseBinary(bytes, file);
  return { ...readHead(file, form === 'lines' ? text : '', options), form };
}

/** Gives each sample to `take`, file after file. A tree that comes with other files is for their entities to run. */
export async function readTraceFiles(
  reading: TraceReading,
  hasLevel: boolean,
  take: Take,
  onProgress: (fraction: number) => void,
): Promise<void> {
  const opened = reading.files
    .map((file) => openTraceFile(file, reading.options))
    .sort((a, b) => Number(b.form === 'tree') - Number(a.form === 'tree'));
  const layouts = recognise(reading, opened, hasLevel);
  for (const [i, { file, form, demand }] of opened.entries()) {
    reading.file = file;
    if (form === 'tree log')
      for (const sample of readTreeLog(readBytes(file), reading)) take(sample, CAPTURED_LENGTH);
    else if (form === 'tree') {
      const tree = declareXml(readText(file), reading);
      if (opened.every((each) => each.form === 'tree')) take(runnerOf(tree, reading), CAPTURED_LENGTH);
    } else
      await readLines(reading, { demand, layout: layouts[i] }, take, (fraction) =>
        onProgress((i + fraction) / opened.length),
      );
  }
  [reading.file] = reading.files;
}
