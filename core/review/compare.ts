import { type CompareOptions, compareRuns, type Run } from '../analysis/compare/compare.ts';
import type { Comparison, Departure } from '../analysis/compare/result.ts';
import { baseName } from '../base/text.ts';
import { readDefinitions } from '../content/map/definitions.ts';
import type { ContentRows } from '../content/rows/rows.ts';
import type { Recording } from '../recording/recording.ts';
import { latestRows } from '../run/setup.ts';
import type { Settings } from '../scenario/settings.ts';
import { spawnFactsOf } from './spawn-facts.ts';

/** A recording, and the file that the user knows it as. */
export interface Side {
  recording: Recording;
  file: string;
}

function namesOf(sides: Side[]): string[] {
  const captures = sides.filter(({ recording }) => recording.manifest.trace?.isCapture);
  const simulations = sides.filter(({ recording }) => recording.manifest.simulation);
  const short = sides.map((side) => {
    const isOnly = (all: Side[]): boolean => all.length === 1 && all[0] === side;
    // A run of several files goes by all their names.
    if (isOnly(simulations) && side.file.includes(', ')) return 'the simulation';
    return isOnly(captures) ? 'the capture' : baseName(side.file);
  });
  if (short[0] !== short[1]) return short;
  return sides[0].file === sides[1].file ? ['the first', 'the second'] : sides.map(({ file }) => file);
}

function runOf(recording: Recording, name: string, rows: ContentRows): Run {
  const hasContent = rows.table('creature').length > 0 || recording.manifest.loaded.length > 0;
  return { recording, name, spawns: hasContent ? spawnFactsOf(readDefinitions(rows, [])) : undefined };
}

/** Compares two runs within a tolerance. Where either has content, differences name its rows. */
export async function compare(
  a: Side,
  b: Side,
  options: CompareOptions,
  onProgress?: (fraction: number) => unknown,
): Promise<Comparison> {
  const [nameA, nameB] = namesOf([a, b]);
  const rows = { a: await latestRows(a.recording), b: await latestRows(b.recording) };
  const runs = [runOf(a.recording, nameA, rows.a), runOf(b.recording, nameB, rows.b)];
  const comparison = await compareRuns(runs[0], runs[1], options, { onProgress });
  const placed = (departure: Departure): Departure => {
    const { row = '', rowIn = 'a' } = departure;
    return { ...departure, ...rows[rowIn].find(row)?.place };
  };
  return {
    ...comparison,
    differences: comparison.differences.map(placed),
    byChance: comparison.byChance.map(placed),
  };
}

/** A capture may meet a patrol anywhere on its lap, and few laps take longer than this many seconds. */
const LONGEST_LAP = 600;

/** How to simulate content that has no scenario, so that it can be compared with a recording. */
export function settingsToMatch({ manifest, lastTick }: Recording): Partial<Settings> {
  const { simulation, trace, tickMs } = manifest;
  const seconds = Math.ceil((Math.max(0, lastTick) * tickMs) / 1000) + (trace?.isCapture ? LONGEST_LAP : 0);
  const map = trace?.map ?? simulation?.settings.map;
  return { seconds, ...(map !== undefined && { map }), ...(trace && { rules: 'server' as const }) };
}
