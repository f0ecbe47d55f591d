import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { messageOf } from '../../core/base/errors.ts';
import type { TraceOptions } from '../../core/trace/options.ts';
import { type Preferences, preferencesSchema } from '../api/preferences.ts';
import { isAddress, unlessItFails } from '../files/file-errors.ts';
import { readText } from '../files/input-file.ts';
import { writeAtomically } from '../files/write-atomically.ts';
import { type Launch, withPasswordApart } from '../inputs/launch.ts';

const MAX_RECENT = 10;
const MAX_READINGS = 50;

/** Where Electron keeps an application's data, so that a browser and the desktop share their settings. */
export function usualSettingsFolder(): string {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  const roots: Partial<Record<NodeJS.Platform, string>> = {
    win32: APPDATA,
    darwin: join(homedir(), 'Library', 'Application Support'),
  };
  return join(roots[process.platform] ?? XDG_CONFIG_HOME ?? join(homedir(), '.config'), 'Spoor');
}

/** The user's settings. Nothing that goes wrong with them may stop Spoor. */
export class SettingsFile {
  values: Preferences = preferencesSchema.parse({});
  private readonly path: string;

  constructor(folder: string) {
    this.path = join(folder, 'settings.json');
    this.change(() => undefined);
  }

  /** Reads the file afresh, since another Spoor may have written it. */
  change(edit: (values: Preferences) => Partial<Preferences> | undefined): void {
    const before = this.read() ?? this.values;
    const changes = edit(before);
    this.values = { ...before, ...changes };
    if (!changes) return;
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      writeAtomically(this.path, `${JSON.stringify(this.values, undefined, 2)}\n`);
    } catch (error) {
      process.stderr.write(`spoor: the settings last only until Spoor closes: ${messageOf(error)}\n`);
    }
  }

  remember(launch: Launch): void {
    const paths = withPasswordApart(launch).paths.map((path) => (isAddress(path) ? path : resolve(path)));
    const isOther = (other: { paths: string[] }): boolean =>
      JSON.stringify(other.paths) !== JSON.stringify(paths);
    this.change(({ recent }) => ({
      recent: [
        { paths, map: launch.overrides?.map, trace: launch.trace, ground: launch.ground },
        ...recent.filter(isOther),
      ].slice(0, MAX_RECENT),
    }));
  }

  rememberReading(signature: string | undefined, chosen: TraceOptions): void {
    if (signature === undefined) return;
    // Bad lines and a level's place belong to one run.
    const options = { ...chosen, skipBad: undefined, level: undefined, isRemembered: true };
    this.change(({ readings = [] }) => ({
      readings: [{ signature, options }, ...readings.filter((each) => each.signature !== signature)].slice(
        0,
        MAX_READINGS,
      ),
    }));
  }

  readingOf(signature: string | undefined): TraceOptions | undefined {
    return this.values.readings?.find((each) => each.signature === signature)?.options;
  }

  private read(): Preferences | undefined {
    if (!existsSync(this.path)) return undefined;
    const values = unlessItFails(() => preferencesSchema.parse(JSON.parse(readText(this.path))));
    if (values) return values;
    const aside = `${this.path}.damaged`;
    process.stderr.write(`spoor: ${this.path} does not read as JSON, and is set aside as ${aside}\n`);
    // If it cannot be moved, it cannot be replaced either.
    unlessItFails(() => renameSync(this.path, aside));
    return undefined;
  }
}
