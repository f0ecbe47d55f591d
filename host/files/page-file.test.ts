import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Pages, TickRows } from '../../core/analysis/pages.ts';
import { scratch } from '../../test/support/paths.ts';
import { TemporaryPageFile } from './page-file.ts';

test.for(['.', 'missing'])(
  'rows come back, and leave no file, with "%s" for a temporary folder',
  (folder) => {
    const named = scratch();
    vi.stubEnv('TMPDIR', named(folder));
    const file = new TemporaryPageFile();
    onTestFinished(() => void (file.close(), vi.unstubAllEnvs()));
    const rows = new TickRows(new Pages(file, 2), 2);
    const written = Array.from({ length: 1000 }, (_, tick) => [tick, -7 * tick - 1]);
    for (const row of written) rows.add(row);
    expect(written.map((_, i) => [rows.tickAt(i), rows.valueAt(i, 1)])).toEqual(written);
    expect(readdirSync(named('.'))).toEqual([]);
  },
);
