#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';

const cli = new URL('../../dist/cli.cjs', import.meta.url);
// A checkout that was installed without running its scripts has not been built yet.
if (!existsSync(cli)) await (await import('../build/prepare.js')).prepare();
// Importing it would first scan all of it for exports, which takes as long as starting does.
createRequire(import.meta.url)('../../dist/cli.cjs');
