// Messages are JSON with byte arrays beside it. Every transport carries the same bytes.
import { packBundle, unpackBundle } from '../../core/base/bytes.ts';

const PART = '$part';
const isContainer = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Rebuilds a value with some of its nodes swapped. `swap` returns undefined to leave a node as it is. */
function transform(value: unknown, swap: (node: Record<string, unknown>) => unknown): unknown {
  if (!isContainer(value)) return value;
  if (Array.isArray(value)) return value.map((item) => transform(item, swap));
  return (
    swap(value) ??
    Object.fromEntries(Object.entries(value).map(([key, item]) => [key, transform(item, swap)]))
  );
}

export function encodeMessage(message: unknown): Uint8Array<ArrayBuffer> {
  const parts: Uint8Array[] = [];
  const header = transform(message, (node) =>
    node instanceof Uint8Array ? { [PART]: parts.push(node) - 1 } : undefined,
  );
  return packBundle(header, parts);
}

export function decodeMessage(bytes: Uint8Array): unknown {
  const { header, parts } = unpackBundle(bytes, 'a message');
  return parts.length === 0
    ? header
    : transform(header, (node) => (PART in node ? parts[Number(node[PART])] : undefined));
}
