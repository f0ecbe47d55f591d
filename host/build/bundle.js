import { execFileSync } from 'node:child_process';
import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join } from 'node:path';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { NOTICES_FILE, noticesFor } from './notices.js';

/** @typedef {(root: string, dist: string) => Promise<string[]>} Step Resolves with the files that it took in. */

/** @type {Step} */
async function bundleForNode(root, dist) {
  const { metafile } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: {
      cli: 'host/cli/main.ts',
      library: 'host/library/entry.ts',
      'service-worker': 'host/service/service-worker.ts',
      'recorder-worker': 'host/service/recorder-worker.ts',
      'packer-worker': 'host/files/packer-worker.ts',
      'sweep-worker': 'host/sweep/sweep-worker.ts',
      'electron-main': 'electron/main.ts',
      preload: 'electron/preload.ts',
    },
    outdir: dist,
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node18',
    // Detour's loader asks where it is, as only a module can.
    define: { 'import.meta.url': '__filename' },
    // A cached script cannot import.
    supported: { 'dynamic-import': false },
    external: ['electron', 'bufferutil', 'utf-8-validate'],
    logLevel: 'warning',
    metafile: true,
  });
  return Object.keys(metafile.inputs).map((file) => join(root, file));
}

/** @type {Step} */
async function copyWebAssembly(_root, dist) {
  const { resolve } = createRequire(import.meta.url);
  const binaries = {
    // The zstd package looks for it beside whatever bundle it is in.
    'zstd.wasm': join(dirname(resolve('@bokuweb/zstd-wasm')), 'zstd.wasm'),
    'lua.wasm': resolve('wasmoon-lua5.1/dist/liblua5.1.wasm'),
    'quickjs.wasm': resolve('@jitl/quickjs-wasmfile-release-sync/wasm'),
  };
  for (const [name, source] of Object.entries(binaries)) copyFileSync(source, join(dist, name));
  return Object.values(binaries);
}

/** @type {Step} */
async function bundleWindow(root, dist) {
  /** @type {string[]} */
  const modules = [];
  /** @type {() => vite.Plugin[]} */
  const plugins = () => [
    { name: 'list-modules', renderChunk: (_code, { moduleIds }) => void modules.push(...moduleIds) },
  ];
  await vite.build({
    configFile: false,
    root: join(root, 'renderer'),
    base: './',
    logLevel: 'error',
    // Tests set NODE_ENV, and must still get the build that users get.
    define: { 'process.env.NODE_ENV': '"production"' },
    oxc: { jsx: { runtime: 'automatic', development: false } },
    plugins: plugins(),
    worker: { format: 'es', plugins },
    // Inlined assets would need data: in the content security policy.
    build: {
      outDir: join(dist, 'renderer'),
      target: 'chrome114',
      cssTarget: 'chrome114',
      assetsInlineLimit: 0,
    },
  });
  // Modules that the bundler makes up have no path.
  return modules.filter(isAbsolute).map((id) => id.split('?')[0]);
}

/**
 * Builds dist/. The targets are those of Electron 25, the oldest that Spoor runs on.
 * @param {string} root
 */
export async function bundle(root) {
  const dist = join(root, 'dist');
  rmSync(dist, { recursive: true, force: true });
  const files = [];
  for (const step of [bundleForNode, copyWebAssembly, bundleWindow]) files.push(...(await step(root, dist)));
  writeFileSync(join(dist, NOTICES_FILE), noticesFor(files));
  const demo = 'recordings/demo/demo.scenario.yaml';
  execFileSync(process.execPath, ['host/build/cache-code.js', 'info', demo], { cwd: root });
}
