import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { RENDERER_FOLDER } from './install-paths.ts';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  // WebAssembly unpacks the recording's blocks.
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.woff2': 'font/woff2',
};

/** A file of the built window, with its headers. Anything else gives undefined. */
export async function readRendererFile(
  path: string,
): Promise<{ body: Uint8Array<ArrayBuffer>; headers: Record<string, string> } | undefined> {
  const name = path || 'index.html';
  const type = MEDIA_TYPES[extname(name)];
  if (!type || !/^(assets\/)?[\w-][\w.-]*$/.test(name)) return undefined;
  const body = await readFile(join(RENDERER_FOLDER, name)).catch(() => undefined);
  const headers = {
    'Content-Type': type,
    'Content-Security-Policy': CONTENT_SECURITY_POLICY,
    'X-Content-Type-Options': 'nosniff',
    'Referrer-Policy': 'no-referrer',
  };
  return body && { body: new Uint8Array(body), headers };
}
