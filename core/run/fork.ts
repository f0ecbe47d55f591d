import { InputError } from '../base/errors.ts';
import type { Tick } from '../base/ids.ts';
import type { Notice } from '../base/notices.ts';
import { formatClock } from '../base/text.ts';
import { SIMULATION_REVISION } from '../content/rows/revision.ts';
import { inputFilesOf } from '../recording/input-files.ts';
import type { Recording } from '../recording/recording.ts';
import { standInName } from '../scenario/actor-spawns.ts';
import { type Change, isActive, layOver } from '../scenario/changes.ts';
import { rowsAt } from '../scenario/editions.ts';
import { type Intervention, isEdit, needsStandIn, tickOfIntervention } from '../scenario/interventions.ts';
import { type Settings, tickCountOf } from '../scenario/settings.ts';
import { changesOf, populateWith, withChanges } from './changes.ts';
import { checkSettings } from './check-settings.ts';
import { rowsFile } from './plan.ts';
import type { Recordable } from './record.ts';
import { describeRevision, isOutdatedAt, revisionAt } from './revisions.ts';
import { populate, prepareToRun, type Runtime, settingsOf, setupOf } from './setup.ts';

const AGED = 'The rules have changed since its parent was recorded';

/** What a fork may change. Its interventions are added to its parent's, less the one at position `without`. */
export type Changes = Partial<Pick<Settings, 'seed' | 'seconds' | 'rules' | 'interventions'>> & {
  without?: number;
  /** It takes the place of the parent's list of changes. Those that do not fit are marked, and left out. */
  list?: Change[];
  /** They take the place of all of its parent's. */
  settings?: Settings;
};

/** An older edit that takes effect after a new one of the same module or cell must not undo it. */
export function yieldTo(old: Intervention, { at, edit, set = {}, module, text }: Intervention): Intervention {
  if (old.at <= at || old.module !== module || old.edit !== edit) return old;
  if (module !== undefined) return { ...old, text };
  const newer = new Map(Object.entries(set).map(([column, value]) => [column.toLowerCase(), value]));
  const cells = Object.entries(old.set ?? {}).map(([column, value]) => [
    column,
    newer.has(column.toLowerCase()) ? newer.get(column.toLowerCase()) : value,
  ]);
  return edit === undefined ? old : { ...old, set: Object.fromEntries(cells) };
}

/** A fork takes its parent's past over, up to a checkpoint. */
async function pastBefore(parent: Recording, tick: Tick): Promise<Recordable['past']> {
  // Simulating again makes a clip or a damaged recording whole, unless today's rules would give another past.
  const isWhole = parent.firstTick === 0 && parent.damage.length === 0;
  if (!isWhole && !isOutdatedAt(parent, 0)) return undefined;
  for (
    let each;
    (each = parent.checkpoints.latestAt(Math.min(tick - 1, parent.lastTick))) && each.tick > 0;
  ) {
    const snapshot = await each.read();
    if (snapshot) return { parent, until: each.tick, snapshot };
  }
  return undefined;
}

/** The first tick at which two runs of the same rows could differ. */
function firstDifference(own: Settings, next: Settings): Tick {
  const startOf = ({ seed, rules, only, respawnWithin, actors, tasks }: Settings): string =>
    JSON.stringify([seed, rules, only, respawnWithin, actors, tasks]);
  if (startOf(own) !== startOf(next)) return 0;
  // A stand-in without a name of its own is numbered by its position.
  const [was, is] = [own, next].map(({ interventions, tickMs }) =>
    interventions
      .map((each, position) => ({
        tick: tickOfIntervention(each, tickMs),
        text: JSON.stringify([each, needsStandIn(each) && standInName(position, each)]),
      }))
      .sort((a, b) => a.tick - b.tick),
  );
  const [longer, other] = was.length > is.length ? [was, is] : [is, was];
  const first = longer.findIndex(({ text }, i) => text !== other[i]?.text);
  return Math.min(tickCountOf(next), longer[first]?.tick ?? Infinity, other[first]?.tick ?? Infinity);
}

function revisionNotice(parent: Recording, past: Recordable['past']): Notice[] {
  const revision = revisionAt(parent, 0);
  if (revision === SIMULATION_REVISION) return [];
  const outcome = past
    ? `The fork keeps what was recorded up to the checkpoint at ${formatClock(past.until * parent.manifest.tickMs)}, and goes on by today's rules`
    : "The fork is simulated from the start by today's rules";
  const text = `${describeRevision(revision)}. ${outcome}, so the two may differ before the change`;
  return [{ level: 'warning', title: AGED, count: 1, cases: [{ text }] }];
}

/** The run of a recording, with changes. It needs nothing but the recording and the user's code. */
export async function planFork(
  parent: Recording,
  runtime: Runtime,
  { interventions = [], without, list, settings: replaced, ...others }: Changes,
): Promise<Recordable> {
  const [own, rows, { written, changes }] = [
    settingsOf(parent),
    await parent.rows(),
    await changesOf(parent),
  ];
  const removed = changes.filter(isActive)[(without ?? -1) - written.length];
  const kept = (list ? layOver(rowsAt(rows.stored, { ...own, interventions: written }, 0), list) : changes)
    .filter((change) => change !== removed)
    .map((change) => ({ ...change, intervention: interventions.reduce(yieldTo, change.intervention) }));
  const scenarios = written
    .filter((_, position) => position !== without)
    .map((each) => interventions.reduce(yieldTo, each));
  const settings = replaced ?? { ...own, ...others, interventions: scenarios };
  const late = interventions.find(({ at }) => at > settings.seconds);
  if (late)
    throw new InputError(
      `an intervention at ${late.at} s comes after the run ends, at ${settings.seconds} s`,
      { file: parent.name },
    );

  const { title, space, notices, suggestions, loaded, checks, patch } = parent.manifest;
  const ground = await prepareToRun(parent, runtime, settings);
  const added = interventions.map((intervention) => ({ intervention }));
  const isIn = ({ intervention }: Change): boolean =>
    settings.interventions.some((each) => JSON.stringify(each) === JSON.stringify(intervention));
  const { setup, changes: laid } = replaced
    ? {
        setup: populate({ settings, ground }, rows, runtime),
        changes: changes.map((change) => ({ ...change, isOff: !change.conflict && !isIn(change) })),
      }
    : populateWith(kept, (fitting) =>
        populate({ settings: withChanges(settings, [...fitting, ...added]), ground }, rows, runtime),
      );
  checkSettings(setup, undefined);
  const past = await pastBefore(parent, firstDifference(own, setup.settings));
  return {
    setup,
    hasTicks: true,
    past,
    about: {
      title,
      space,
      notices: [...revisionNotice(parent, past), ...notices.filter((each) => each.title !== AGED)],
      suggestions,
      loaded,
      checks,
      patch,
      changes: [...laid, ...added],
      parent: { hash: parent.hash },
    },
    files: await inputFilesOf(parent),
  };
}

/** The same run of the world as it was before its patch, without the edits that were made since. */
export async function planUnpatched(parent: Recording, runtime: Runtime): Promise<Recordable> {
  const [own, rows] = [settingsOf(parent), await parent.unpatchedRows()];
  const settings = { ...own, interventions: own.interventions.filter((each) => !isEdit(each)) };
  const { title, space, loaded, patch } = parent.manifest;
  const ground = (await inputFilesOf(parent)).filter(({ role }) => role === 'ground');
  return {
    setup: await setupOf(parent, runtime, { settings, rows }),
    hasTicks: true,
    about: {
      title: patch?.base ? `${title} at ${patch.base}` : title,
      space,
      notices: [],
      suggestions: [],
      loaded,
    },
    files: [...ground, rowsFile('rows', rows.stored)],
  };
}
