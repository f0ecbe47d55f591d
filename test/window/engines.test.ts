// The same scenario, simulated by each JavaScript engine that Spoor runs on.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { gather } from '../../host/files/gather.ts';
import { readBytes, readText } from '../../host/files/input-file.ts';
import { hashesOf } from '../support/hashes.ts';
import { DEMO, hasShared, ROOT, scratch, ZULGURUB } from '../support/paths.ts';
import { browsers, newChromiumPage } from '../support/windows.ts';

function filesOf(paths) {
  const { files, scenario } = gather(paths);
  const of = (kind) => files.filter((file) => file.kind === kind);
  return {
    scenario: scenario?.text,
    scripts: of('sql').map(({ path }) => readText(path)),
    ground: of('ground').map(({ path }) => ({
      name: path,
      base64: Buffer.from(readBytes(path)).toString('base64'),
    })),
  };
}

/** A script whose last value is a promise of the hashes. */
function program(files) {
  const entryPoints = [join(ROOT, 'test/support/hashes.ts')];
  const [bundle] = buildSync({
    entryPoints,
    bundle: true,
    write: false,
    globalName: 'core',
    target: 'chrome114',
    logLevel: 'error',
  }).outputFiles;
  return `${bundle.text};\nglobalThis.hashes = core.hashesOf(${JSON.stringify(files)});`;
}

describe.for([
  { name: 'the demo', paths: [DEMO], available: true },
  { name: "Zul'Gurub", paths: [ZULGURUB], available: hasShared },
])('$name', ({ paths, available }) => {
  test.skipIf(!available || !browsers.electron)("has Node's hashes in Electron", async () => {
    const files = filesOf(paths);
    const script = scratch()(
      'run.cjs',
      `${program(files)}hashes.then((all) => console.log(JSON.stringify([process.versions.electron, all])));`,
    );
    const output = execFileSync(browsers.electron, [script], {
      env: { ELECTRON_RUN_AS_NODE: '1' },
      encoding: 'utf8',
    });
    expect(JSON.parse(output)).toEqual([expect.stringMatching(/^\d+\./), await hashesOf(files)]);
  });

  test.skipIf(!available || !browsers.chromium)("has Node's hashes in Chromium", async () => {
    const files = filesOf(paths);
    expect(await (await newChromiumPage()).evaluate(program(files))).toEqual(await hashesOf(files));
  });
});
