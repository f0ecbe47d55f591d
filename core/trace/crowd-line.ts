// A line whose "id" is a list holds a value for each of those in every other list.
import { isRecord } from '../base/collections.ts';
import { quoted, refuse } from './bad-line.ts';
import type { Row } from './layout.ts';
import { PLAIN_NOTATION } from './values.ts';

/** Lines by column. A column of one value holds for all, and a line that lacks a key has undefined. */
export interface Columns {
  names: string[];
  values: ArrayLike<unknown>[];
  count: number;
  line: number;
  lineStep: number;
}

export const isCrowdLine = (record: Record<string, unknown>): boolean => Array.isArray(record.id);

function floatsIn(base64: unknown, name: string): Float32Array {
  let text: string;
  try {
    text = atob(base64 as string);
  } catch {
    refuse(`${name} is ${quoted(base64)}, which is not Base64`);
  }
  if (text.length % 4 !== 0) refuse(`${name} has ${text.length} bytes, and a float has 4`);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}

export function columnsOfLine(record: Record<string, unknown>, line: number): Columns {
  const count = (record.id as unknown[]).length;
  const values = Object.entries(record).map(([name, value]): ArrayLike<unknown> => {
    const list = isRecord(value) && 'f32' in value ? floatsIn(value.f32, name) : value;
    if (!Array.isArray(list) && !(list instanceof Float32Array)) return [value];
    return list.length === count ? list : refuse(`it has ${count} ids, and ${list.length} values of ${name}`);
  });
  return { names: Object.keys(record), values, count, line, lineStep: 0 };
}

export const rowOf = ({ names, values, line, lineStep }: Columns, member: number): Row => ({
  entries: names
    .map((name, i): Row['entries'][number] => [name, values[i][values[i].length === 1 ? 0 : member]])
    .filter(([, value]) => value !== undefined),
  notation: PLAIN_NOTATION,
  line: line + member * lineStep,
});
