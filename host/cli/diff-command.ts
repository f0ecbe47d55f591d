import { verdictOf } from '../../core/analysis/compare/summary.ts';
import type { Diff, Difference, Shown } from '../../core/analysis/diff.ts';
import { EntityLookup } from '../../core/analysis/entity-lookup.ts';
import { asLink, explain } from '../../core/analysis/explain.ts';
import { eventsIndexOf } from '../../core/analysis/recording-index.ts';
import { mention } from '../../core/base/events.ts';
import { formatClock, plural } from '../../core/base/text.ts';
import { isGap } from '../../core/recording/damage.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { compare, type Side } from '../../core/review/compare.ts';
import { diff } from '../../core/review/diff.ts';
import { type CodeOptions, runtimeFor } from './options.ts';
import { readRuns, type RunFlags } from './read-run.ts';
import { type Line, type OutputOptions, print, progressOf } from './terminal.ts';

const LISTED = 10;

const shown = (value: Shown): string =>
  typeof value === 'number' ? `${value}` : value === null ? 'none' : `"${value}"`;

function describeDiff(result: Diff, a: Recording, b: Recording): Line[] {
  const { equal, unrelated, first, spread, differing, ticks, resimulated, unexplained } = result;
  if (unrelated) return [`These recordings are unrelated: ${unrelated}`];
  const hasGaps = [a, b].some(({ damage }) => damage.some(isGap));
  if (equal || !first)
    return [`Equal over ${plural(ticks, 'tick')}${hasGaps ? ', as far as they can be read' : ''}`];
  const [lookup, { tickMs }] = [new EntityLookup(b.catalogue), a.manifest];
  const describe = ({ tick, entity, field, a: before, b: after }: Difference): string =>
    lookup.spell(
      `tick ${tick} (${formatClock(tick * tickMs)}): ${field}${entity ? ` of ${mention(entity)}` : ''} is ${shown(before)}, against ${shown(after)}`,
    );
  return [
    `Different from ${describe(first)}`,
    resimulated && 'No recorded column shows it yet, so both were simulated again to find it.',
    !!unexplained && `The field cannot be named: ${unexplained}`,
    spread.length > 0 &&
      `It spreads to ${plural(spread.length, 'entity', 'entities')}, of which ${differing.values.at(-1)} differ at the end:`,
    ...spread.slice(0, LISTED).map((each) => `  ${describe(each)}`),
    spread.length > LISTED && `  and ${spread.length - LISTED} more`,
  ];
}

/** What led the entity that first differs to where it is, in one recording. */
async function decisionOf(recording: Recording, { entity, tick }: Difference): Promise<string[]> {
  if (!entity || tick > recording.lastTick) return [];
  const [index, lookup] = [eventsIndexOf(recording), new EntityLookup(recording.catalogue)];
  await index.cover(tick);
  const [frame, { chain }] = [await recording.frameAt(tick), await explain(index.events, entity, tick)];
  return chain.map((event, i) => lookup.spell(asLink(event, i), frame));
}

type DiffOptions = OutputOptions & CodeOptions & RunFlags;

/** Real runs never agree exactly. */
async function hintAtCompare({ equal }: Diff, a: Side, b: Side): Promise<string | undefined> {
  const recordings = [a.recording, b.recording];
  if (
    equal ||
    recordings.some(({ lastTick }) => lastTick < 0) ||
    recordings.every(({ manifest }) => !manifest.trace)
  )
    return undefined;
  const comparison = await compare(a, b, {}, progressOf('Comparing within a tolerance'));
  if (comparison.pairs.length === 0) return undefined;
  return comparison.agree
    ? `Only jitter, clocks, ids or chance differ. ${verdictOf(comparison)}, as "spoor compare" shows`
    : `"spoor compare" leaves jitter aside, and finds ${verdictOf(comparison)}`;
}

async function showDiff(first: Side, second: Side, options: DiffOptions): Promise<void> {
  const [a, b] = [first.recording, second.recording];
  const result = await diff(a, b, runtimeFor(options), progressOf('Comparing'));
  const [visible] = result.spread;
  const decisions = visible && { a: await decisionOf(a, visible), b: await decisionOf(b, visible) };
  const causes = ({ file }: Side, lines: string[] = []): string[] =>
    lines.length > 0 ? [`In ${file}:`, ...lines.map((line) => `  ${line}`)] : [];
  const hint = await hintAtCompare(result, first, second);
  print(options, { ...result, decisions, hint }, () => [
    ...describeDiff(result, a, b),
    ...causes(first, decisions?.a),
    ...causes(second, decisions?.b),
    hint,
  ]);
  process.exitCode = Number(!result.equal);
}

export const diffCommand = (first: string, second: string, options: DiffOptions): Promise<void> =>
  readRuns([first, second], options, (a, b) =>
    showDiff({ recording: a, file: first }, { recording: b, file: second }, options),
  );
