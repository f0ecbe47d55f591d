// Joins a caller's tasks and scripts to the scenario's.
import { resolve } from 'node:path';
import type { Scenario } from '../../core/scenario/scenario.ts';
import type { Settings } from '../../core/scenario/settings.ts';
import { readCode } from '../code/load-code.ts';
import { Sandbox } from '../code/sandbox.ts';
import { readText } from '../files/input-file.ts';
import type * as Public from './spoor.d.ts';

export function withAddedCode(
  scenario: Scenario | undefined,
  { tasks: addedTasks = [], scripts: addedScripts = {} }: Public.RunOptions,
): Pick<Settings, 'tasks' | 'scripts'> & { code: Sandbox | undefined } {
  const own = readCode(scenario);
  const files = new Map(own.map((file) => [file.name, file]));
  const add = (path: string): string => {
    const text = readText(path);
    // The scenario's paths start beside it, so the same path may mean another file.
    const name = own.some((file) => file.name === path && file.text !== text) ? resolve(path) : path;
    files.set(name, { name, text });
    return name;
  };

  const tasks = structuredClone(scenario?.values.tasks ?? []);
  for (const { file, guid, entry, actor, with: options } of addedTasks) {
    const task = { task: 'custom', file: add(file), with: { ...options } } as const;
    const list = tasks.find((each) => each.guid === guid && each.entry === entry && each.actor === actor);
    if (list) list.run.push(task);
    else tasks.push({ guid, entry, actor, run: [task] });
  }
  const scripts = { ...scenario?.values.scripts };
  for (const [name, path] of Object.entries(addedScripts)) scripts[name] = add(path);
  return { tasks, scripts, code: files.size > 0 ? new Sandbox([...files.values()]) : undefined };
}
