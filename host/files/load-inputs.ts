import { basename } from 'node:path';
import { InputError } from '../../core/base/errors.ts';
import { runScript } from '../../core/content/sql/script.ts';
import { Session } from '../../core/content/sql/session.ts';
import { loadFactionDbc } from '../../core/content/tables/faction-dbc.ts';
import type { Inputs } from '../../core/run/plan.ts';
import { loadCode } from '../code/load-code.ts';
import { loadLuaFiles, readLua } from '../code/load-lua.ts';
import type { Gathered } from './gather.ts';
import { readBytes, readText } from './input-file.ts';

/** `share` runs from 0 to 1 over the whole job. */
export type Progress = (label: string, share: number) => void;

/** Runs the SQL in order, and lists the ground. */
export function loadInputs({ title, files, scenario }: Gathered, progress?: Progress): Inputs {
  const session = new Session();
  const { database, notices } = session;
  const inputs: Inputs = {
    title,
    database,
    notices,
    scenario,
    code: loadCode(scenario),
    luaFiles: loadLuaFiles(scenario),
    readLua,
    reports: [],
    groundSources: [],
  };
  files.forEach(({ path, kind, inFolder }, i) => {
    const label = `Reading ${basename(path)}`;
    const advance = (share: number): void => progress?.(label, (i + share) / files.length);
    advance(0);
    if (kind === 'recording')
      throw new InputError('this is a recording, and content is needed here', { file: path });
    if (kind === 'ground') return void inputs.groundSources.push({ name: path, read: () => readBytes(path) });
    if (kind === 'factions') return void loadFactionDbc(database, readBytes(path), path);
    const report = runScript(session, readText(path), path, advance);
    // Update folders keep files that have been emptied, to hold their numbers.
    if (report.statements === 0 && !inFolder)
      throw new InputError('the file is empty of SQL statements', { file: path });
    inputs.reports.push(report);
  });
  return inputs;
}
