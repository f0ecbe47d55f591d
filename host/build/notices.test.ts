import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratch } from '../../test/support/paths.ts';
import { NOTICES_FILE, noticesFor } from './notices.js';

function bundledFile(license: string, code = '', text?: string): string {
  const file = scratch();
  mkdirSync(file('node_modules/@some/part'), { recursive: true });
  const manifest = { name: '@some/part', version: '1.2.3', license };
  file('node_modules/@some/part/package.json', JSON.stringify(manifest));
  if (text) file('node_modules/@some/part/License.md', text);
  return file('node_modules/@some/part/index.js', code);
}

test("the build's notices cover Node's bundles, the window, its font and the WebAssembly", () => {
  const notices = readFileSync(join(ROOT, 'dist', NOTICES_FILE), 'utf8');
  for (const name of ['mysql2', 'iconv-lite', 'three', 'scheduler', 'uplot', '@fontsource-variable/inter'])
    expect(notices).toContain(`=\n${name} `);
  for (const holder of ['PUC-Rio', 'Mikko Mononen', 'Fabrice Bellard', 'Meta Platforms', 'Rich Felker'])
    expect(notices).toContain(holder);
  expect(notices).not.toMatch(/^(vitest|yuka|electron-builder) /m);
});

test("a notice is the package's own text", () => {
  expect(noticesFor([bundledFile('ISC', '', 'Keep this line.')])).toMatch(
    /@some\/part 1\.2\.3 \(ISC\)\n=+\n\nKeep this line\.\n$/,
  );
});

test.for([
  ['GPL-3.0-only', '', 'is not known to suit MIT'],
  ['BSD-3-Clause', '', 'has no licence file'],
  ['MIT', 'load("AGFzbQEAAAA=")', 'holds WebAssembly'],
])('a package under %s is refused: %s %s', ([license, code, message]) => {
  expect(() => noticesFor([bundledFile(license, code)])).toThrow(message);
});
