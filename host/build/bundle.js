import { copyFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import * as esbuild from 'esbuild';
import * as vite from 'vite';

/**
 * Builds dist/. The targets are those of Electron 25, the oldest that Spoor runs on.
 * @param {string} root
 */
export async function bundle(root) {
  const dist = join(root, 'dist');
  rmSync(dist, { recursive: true, force: true });
  await esbuild.build({
    absWorkingDir: root,
    entryPoints: {
      cli: 'host/cli/main.ts',
      library: 'host/library/entry.ts',
      'service-worker': 'host/service/service-worker.ts',
      'recorder-worker': 'host/service/recorder-worker.ts',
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
    external: ['electron', 'bufferutil', 'utf-8-validate'],
    logLevel: 'warning',
  });
  // The zstd package looks for its WebAssembly beside whatever bundle it is in.
  const zstd = dirname(createRequire(import.meta.url).resolve('@bokuweb/zstd-wasm'));
  copyFileSync(join(zstd, 'zstd.wasm'), join(dist, 'zstd.wasm'));
  copyFileSync(
    createRequire(import.meta.url).resolve('wasmoon-lua5.1/dist/liblua5.1.wasm'),
    join(dist, 'lua.wasm'),
  );

  await vite.build({
    configFile: false,
    root: join(root, 'renderer'),
    base: './',
    logLevel: 'error',
    // Tests set NODE_ENV, and must still get the build that users get.
    define: { 'process.env.NODE_ENV': '"production"' },
    oxc: { jsx: { runtime: 'automatic', development: false } },
    worker: { format: 'es' },
    // Inlined assets would need data: in the content security policy.
    build: {
      outDir: join(dist, 'renderer'),
      target: 'chrome114',
      cssTarget: 'chrome114',
      assetsInlineLimit: 0,
    },
  });
}
