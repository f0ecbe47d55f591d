// Vitest would leave one core idle, which is half of a CI machine.
import { defineConfig } from 'vitest/config';

const maxWorkers = '100%';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{core,host,renderer}/**/*.test.ts'],
          unstubGlobals: true,
          // Loading the core afresh for each file would take longer than its tests.
          isolate: false,
          testTimeout: 60_000,
          maxWorkers,
        },
      },
      { test: { name: 'whole', include: ['test/*.test.ts'], testTimeout: 180_000, maxWorkers } },
      {
        test: {
          name: 'window',
          include: ['test/window/*.test.ts'],
          globalSetup: 'test/support/find-browsers.ts',
          // Software rendering takes every core, so windows run one at a time and after the rest.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          // A click can land on a panel that is being redrawn. Tests of determinism turn this off.
          retry: process.env.CI ? 1 : 0,
          testTimeout: 120_000,
          hookTimeout: 60_000,
          expect: { poll: { timeout: 30_000 } },
        },
      },
    ],
  },
});
