// `npm start`: installs and builds what is missing, then opens the given inputs, or the demo.
import { join, relative } from 'node:path';
import { prepare, ROOT } from './prepare.js';

await prepare();
// npm runs scripts in the package's folder, but the user's paths start from where they typed the command.
process.chdir(process.env.INIT_CWD ?? '.');
const namesInput = process.argv.slice(2).some((arg) => !/^(-|\d+$|server$|documented$)/.test(arg));
if (!namesInput) process.argv.push(relative('.', join(ROOT, 'recordings/demo/demo.scenario.yaml')));
await import('../bin/spoor.js');
