#!/usr/bin/env node
import { existsSync } from 'node:fs';

const cli = new URL('../../dist/cli.cjs', import.meta.url);
// A checkout that was installed without running its scripts has not been built yet.
if (!existsSync(cli)) await (await import('../build/prepare.js')).prepare();
await import(cli.href);
