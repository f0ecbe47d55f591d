// Cuts a stretch out of a recording. It keeps its parent's tick numbers, so that reports about either agree.
import { type Checks, NO_CHECKS } from '../base/checks.ts';
import { InputError } from '../base/errors.ts';
import type { RecordedEvent } from '../base/events.ts';
import type { TickRange } from '../base/findings.ts';
import { type EventId, groupId } from '../base/ids.ts';
import { countDrafts, formatNotebook, type Note, type Notebook } from '../base/notes.ts';
import { plural, toUtf8 } from '../base/text.ts';
import { clamp } from '../math/geometry.ts';
import { copyTicks } from '../recording/copy-ticks.ts';
import { inputFilesOf } from '../recording/input-files.ts';
import type { Recording } from '../recording/recording.ts';
import { withTransients } from '../recording/transients.ts';
import { type ByteSink, RecordingWriter } from '../recording/writer.ts';
import { explain } from './explain.ts';
import { columnsOfRun } from './moments.ts';
import { eventsIndexOf } from './recording-index.ts';
import { eventsBehindTree } from './trees.ts';

/** The events before the clip without which "why" would have no answer within it, in order. */
async function earlierEvents(
  recording: Recording,
  [first, last]: TickRange,
  onProgress?: (fraction: number) => unknown,
): Promise<RecordedEvent[]> {
  const index = eventsIndexOf(recording);
  await index.cover(first, onProgress);
  const { entities, groups } = withTransients(
    recording.catalogue,
    (await recording.frameOrGapAt(first)).transients,
  );
  const wanted = new Set<EventId>();
  for (const subject of [...entities.map(({ id }) => id), ...groups.map(({ id }) => groupId(id))]) {
    const { chain, lately, decisions } = await explain(index.events, subject, first - 1);
    const ofTree = recording.catalogue.trees ? await eventsBehindTree(index.events, subject, first - 1) : [];
    for (const { id } of [...chain, ...lately.flat(), ...decisions, ...ofTree]) wanted.add(id);
  }
  const [from, to] = [recording.blockIndexAt(first), recording.blockIndexAt(last)];
  const kept: RecordedEvent[] = [];
  // Causes come before their effects, so one pass backwards finds them all.
  for (let block = to; block >= 0 && (block >= from || wanted.size > 0); block--) {
    for (const event of (await recording.eventsOf(block)).toReversed()) {
      if (event.tick > last || (!wanted.delete(event.id) && event.tick < first)) continue;
      if (event.cause) wanted.add(event.cause);
      if (event.tick < first) kept.push(event);
    }
  }
  return kept.reverse();
}

function notesWithin(notebook: Notebook, [first, last]: TickRange): Notebook {
  const notes = notebook.notes.filter(({ tick, endTick = tick }) => tick <= last && endTick >= first);
  const opening = notes.find(({ id }) => id === notebook.opensAt) ?? notes[0];
  const checks = forPart(notebook.checks);
  return { ...notebook, notes, opensAt: opening?.id, checks, drafts: undefined, writtenFor: undefined };
}

function describeLeftOut(whole: Notebook, part: Notebook, own: Checks = NO_CHECKS): string[] {
  const eventual = [...own.expect, ...whole.checks.expect].filter(({ eventually }) => eventually);
  const counts: [count: number, noun: string, which: string][] = [
    [whole.notes.length - part.notes.length, 'note', 'outside its ticks'],
    [eventual.length, '"eventually" expectation', 'that only the whole run can meet'],
    [countDrafts(whole.drafts), 'draft', 'that no fork has tried'],
  ];
  return counts
    .filter(([count]) => count > 0)
    .map(([count, noun, which]) => `${plural(count, noun)} ${which}`);
}

/** That something eventually happens cannot be judged from a part of the run. */
const forPart = (checks: Checks): Checks => ({
  ...checks,
  expect: checks.expect.filter(({ eventually }) => !eventually),
});

async function refuseGap(recording: Recording, [first, last]: TickRange): Promise<void> {
  for (let index = recording.blockIndexAt(first); index <= recording.blockIndexAt(last); index++)
    if (!(await recording.block(index, [])).lost) return;
  throw new InputError(`all of ticks ${first} to ${last} are lost`, { file: recording.name });
}

/** Returns what it leaves out of the user's notes and checks, in words. */
export async function clip(
  recording: Recording,
  range: TickRange,
  notebook: Notebook,
  sink: ByteSink,
  onProgress?: (fraction: number) => void | Promise<void>,
): Promise<string[]> {
  const [first, last] = range;
  if (last < first)
    throw new InputError(`a clip cannot end at tick ${last}, before it begins at ${first}`, {
      file: recording.name,
    });
  await refuseGap(recording, range);
  const [{ manifest }, kept] = [recording, notesWithin(notebook, range)];
  const checks = manifest.checks && forPart(manifest.checks);
  const files = await inputFilesOf(recording);
  files.push({ role: 'notes', name: 'notes.json', bytes: toUtf8(formatNotebook(kept)) });
  const clipped = {
    ...manifest,
    firstTick: first,
    plannedTicks: last,
    checks,
    wholeColumns: await columnsOfRun(recording),
  };
  const writer = await RecordingWriter.begin(sink, clipped, files);
  await writer.extendCatalogue(recording.catalogue);
  const earlier = await earlierEvents(recording, range, onProgress);
  await copyTicks(recording, writer, range, earlier, (_, tick) =>
    onProgress?.((tick + 1 - first) / (last + 1 - first)),
  );
  await writer.end();
  return describeLeftOut(notebook, kept, manifest.checks);
}

const MARGIN_SECONDS = 10;

/** A note's ticks, with a little of what led up to them and what followed. */
export function rangeAround(
  { tick, endTick = tick }: Pick<Note, 'tick' | 'endTick'>,
  { firstTick, lastTick, manifest }: Recording,
): TickRange {
  const margin = Math.ceil((MARGIN_SECONDS * 1000) / manifest.tickMs);
  return [clamp(tick - margin, firstTick, lastTick), clamp(endTick + margin, firstTick, lastTick)];
}
