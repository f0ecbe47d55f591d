// Runs trials on a recording's content, and puts together what they find.
import { Detection } from '../../analysis/detectors/detection.ts';
import type { Checks } from '../../base/checks.ts';
import { groupBy } from '../../base/collections.ts';
import type { Finding } from '../../base/findings.ts';
import { creatureId, groupId } from '../../base/ids.ts';
import { compareText } from '../../base/text.ts';
import { Haunts } from '../../content/map/haunts.ts';
import type { Recording } from '../../recording/recording.ts';
import { recordInMemory } from '../../run/record.ts';
import { type Runtime, settingsOf, setupOf } from '../../run/setup.ts';
import { withActors } from '../../scenario/actor-spawns.ts';
import { narrowed } from '../../scenario/narrow.ts';
import { judgeHopes } from './hopes.ts';
import { Packs } from './packs.ts';
import { planTrials } from './plan-trials.ts';
import { type Hope, type ProvokedFinding, settingsOfTrial, type Trial } from './trial.ts';

/** A pack that is linked across a hall is meant, and a trial pulls each from its far end. */
const AGGRO_DISTANCE = 100;

/** What a trial's own acts bring about in sound content. */
function isExpected({ rule, measured = 0 }: Finding, { settings: { interventions } }: Trial): boolean {
  // Those that a draw has left out cannot be pulled, and links bring the dead back early on purpose.
  if (rule === 'intervention-skipped' || rule === 'early-respawn') return true;
  // One that respawns has to catch up.
  if (rule === 'out-of-slot') return interventions.length > 0;
  return rule === 'evade-loop' && measured <= interventions.filter(({ pull }) => pull !== undefined).length;
}

/** For a patch, only the packs that it touches are tried. */
export async function trialsOf(parent: Recording, runtime: Runtime): Promise<Trial[]> {
  const { definitions } = await setupOf(parent, runtime, {
    settings: settingsOfTrial(settingsOf(parent), {}),
  });
  const { patch } = parent.manifest;
  return planTrials(await parent.rows(), definitions, patch && new Set(patch.subjects));
}

async function runnerOn(parent: Recording, runtime: Runtime, { thresholds }: Checks, isUnpatched: boolean) {
  const [own, rows] = [settingsOf(parent), await (isUnpatched ? parent.unpatchedRows() : parent.rows())];
  const base = await setupOf(parent, runtime, { settings: settingsOfTrial(own, {}), rows });
  const { title, space } = parent.manifest;
  const about = { title, space, notices: [], suggestions: [], loaded: [] };
  const packs = new Packs(base.definitions, new Haunts(rows, base.definitions));
  // A link takes a moment, in which its creature may see the player by itself.
  const withoutCalled = ({ guids: [first, ...others], ...hope }: Hope): Hope => ({
    ...hope,
    guids: [first, ...(hope.that === 'together' ? packs.beyondCallOf(first, others) : others)],
  });
  return async (trial: Trial): Promise<Finding[]> => {
    const settings = settingsOfTrial(own, trial.settings);
    const definitions = withActors(narrowed(base.definitions, settings), settings, base.ground);
    const recording = await recordInMemory({
      setup: { ...base, settings, definitions },
      hasTicks: true,
      about,
      files: [],
      isBare: true,
    });
    const options = { ground: base.ground, rows, detectors: [judgeHopes(trial.hopes.map(withoutCalled))] };
    const checks = {
      thresholds: { aggroDistance: AGGRO_DISTANCE, ...thresholds },
      expect: [],
      errors: [],
      silence: [],
      strict: false,
    };
    const { findings } = await (await Detection.begin(recording, checks, options)).finish();
    const pack = trial.pack.map(creatureId);
    const ours = new Set([...pack, ...pack.map((id) => groupId(definitions.groupOf.get(id)?.id ?? 0))]);
    // A fight that spreads too far is found in whoever it draws in.
    return findings.filter(
      (finding) =>
        !isExpected(finding, trial) &&
        (finding.rule === 'aggro-leak' || ours.has(finding.subjects?.[0] ?? '')),
    );
  };
}

/** Returns a function that runs a trial. What a patch's world did already is left out. */
export async function trialRunner(
  parent: Recording,
  runtime: Runtime,
  checks: Checks,
): Promise<(trial: Trial) => Promise<ProvokedFinding[]>> {
  const run = await runnerOn(parent, runtime, checks, false);
  const runUnpatched = parent.manifest.patch && (await runnerOn(parent, runtime, checks, true));
  const { tickMs } = parent.manifest;
  return async (trial) => {
    const found = await run(trial);
    const known = (found.length > 0 && (await runUnpatched?.(trial))) || [];
    return found
      .filter(
        ({ rule, subjects = [] }) =>
          !known.some((old) => old.rule === rule && old.subjects?.includes(subjects[0])),
      )
      .map((finding) => ({
        ...finding,
        provokedBy: (
          trial.acts.findLast(({ at }) => 1000 * at <= (finding.tick ?? 0) * tickMs) ?? trial.acts[0]
        ).title,
        trial: trial.settings,
      }));
  };
}

/** One fault shows in many trials. The shortest stands for them. */
export function foldProvoked(findings: ProvokedFinding[]): ProvokedFinding[] {
  const inOrder = findings.toSorted(
    (a, b) =>
      (a.tick ?? 0) - (b.tick ?? 0) || compareText(a.provokedBy + a.message, b.provokedBy + b.message),
  );
  return [...groupBy(inOrder, ({ rule, source, ids }) => `${rule} ${source ?? ids[0]}`).values()]
    .map(([first]) => first)
    .sort((a, b) => compareText(a.file ?? '', b.file ?? '') || (a.line ?? 0) - (b.line ?? 0));
}
