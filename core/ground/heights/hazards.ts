// Places on a height field where a walker would be stopped or trapped, or that look like mistakes.
import type { RuleTable } from '../../base/findings.ts';
import { formatNumber, plural } from '../../base/text.ts';
import type { Point } from '../../math/geometry.ts';
import { type Gait, pointOf, Steps, type Terrain } from './walking.ts';

export const GROUND_RULES = {
  spike: ['warning', 'One sample stands far above or below all around it'],
  seam: ['warning', 'Two tiles have different heights along their shared edge'],
  pit: ['warning', 'A walker can fall in, and cannot get out'],
  'step-too-high': [
    'note',
    'Ground that is walkable on both sides has a step between that is too high to climb',
  ],
} satisfies RuleTable;

export interface Hazard {
  rule: keyof typeof GROUND_RULES;
  at: Point;
  /** Its height or depth. */
  size: number;
  /** It follows the place. */
  text: string;
}

/** A mark is a rule's place in this list, from 1. */
export const MARKED_RULES = ['spike', 'pit', 'step-too-high'] as const;
const [SPIKE, PIT, STEP] = [1, 2, 3];
/** A spike or a step is this many times as high as anything next to it. */
const SUDDEN = 4;
/** A smaller hollow is a crease in a slope, and no place to stand. */
const MIN_PIT_SAMPLES = 9;

/** How far a sample lies beyond all eight around it, if that is much more than they differ. Otherwise 0. */
function spikeAt(steps: Steps, sample: number): number {
  const { samples } = steps.terrain;
  let [least, most] = [Infinity, -Infinity];
  for (let way = 0; way < 8; way++) {
    const other = steps.beside(sample, way);
    if (other < 0) return 0;
    [least, most] = [Math.min(least, samples[other]), Math.max(most, samples[other])];
  }
  const beyond = Math.max(samples[sample] - most, least - samples[sample]);
  return beyond > steps.allowed[0] && beyond > SUDDEN * (most - least)
    ? beyond * Math.sign(samples[sample] - most)
    : 0;
}

/** The height of a step to the next sample along x or y, where the ground before and after it can be walked. Otherwise 0. */
function stepAt(steps: Steps, sample: number): number {
  const { samples } = steps.terrain;
  for (let way = 0; way < 2; way++) {
    const other = steps.beside(sample, way);
    const rise = other < 0 ? 0 : Math.abs(samples[other] - samples[sample]);
    if (rise <= steps.allowed[way]) continue;
    const [before, after] = [steps.next(sample, way + 2), steps.next(other, way)];
    const around = Math.max(
      Math.abs(samples[before] - samples[sample]),
      Math.abs(samples[after] - samples[other]),
    );
    if (before >= 0 && after >= 0 && rise > SUDDEN * around) return rise;
  }
  return 0;
}

/** All that can be reached from a sample, each marked as seen. */
function flood(
  start: number,
  seen: Uint8Array,
  next: (sample: number, way: number) => number,
  ways: number,
): number[] {
  const found = [start];
  seen[start] = 1;
  for (const sample of found)
    for (let way = 0; way < ways; way++) {
      const other = next(sample, way);
      if (other < 0 || seen[other]) continue;
      seen[other] = 1;
      found.push(other);
    }
  return found;
}

/** The lowest rise out of a stretch that has higher ground all round. Otherwise 0. */
function depthOf(steps: Steps, stretch: number[]): number {
  const [{ samples }, within] = [steps.terrain, new Set(stretch)];
  let least = Infinity;
  for (const sample of stretch)
    for (let way = 0; way < 4; way++) {
      const other = steps.beside(sample, way);
      if (other < 0) return 0;
      if (!within.has(other)) least = Math.min(least, samples[other] - samples[sample]);
      if (least < 0) return 0;
    }
  return least;
}

/** Neighbouring samples with the same fault are one hazard, at the worst of them. */
export function findHazards(terrain: Terrain, gait: Gait): { hazards: Hazard[]; marks: Uint8Array } {
  const [steps, { samples, gaps }] = [new Steps(terrain, gait), terrain];
  const [hazards, marks, seen] = [
    [] as Hazard[],
    new Uint8Array(samples.length),
    new Uint8Array(samples.length),
  ];
  const add = (rule: Hazard['rule'], sample: number, size: number, text: string): unknown =>
    hazards.push({ rule, at: pointOf(terrain, sample), size, text });
  const stretches: number[][] = [];
  for (let sample = 0; sample < samples.length; sample++) {
    if (gaps?.[sample]) continue;
    const spike = spikeAt(steps, sample);
    if (spike)
      add(
        'spike',
        sample,
        Math.abs(spike),
        `one sample is ${formatNumber(Math.abs(spike))} ${spike > 0 ? 'above' : 'below'} all around it`,
      );
    marks[sample] = spike ? SPIKE : stepAt(steps, sample) ? STEP : 0;
    const stretch = seen[sample] ? [] : flood(sample, seen, (from, way) => steps.next(from, way), 4);
    if (stretch.length >= MIN_PIT_SAMPLES) stretches.push(stretch);
  }
  // The largest is where everybody is.
  for (const stretch of stretches.sort((a, b) => b.length - a.length).slice(1)) {
    const depth = depthOf(steps, stretch);
    if (depth === 0) continue;
    add(
      'pit',
      stretch[stretch.length >> 1],
      depth,
      `a pit of ${plural(stretch.length, 'sample')} has no way out lower than ${formatNumber(depth)}`,
    );
    for (const sample of stretch) {
      marks[sample] = PIT;
      // Its rim is no hazard of its own.
      for (const rim of [steps.beside(sample, 2), steps.beside(sample, 3)])
        if (marks[rim] === STEP) marks[rim] = 0;
    }
  }
  seen.fill(0);
  const nextStep = (sample: number, way: number): number =>
    marks[steps.beside(sample, way)] === STEP ? steps.beside(sample, way) : -1;
  for (let sample = marks.indexOf(STEP); sample >= 0; sample = marks.indexOf(STEP, sample + 1)) {
    if (seen[sample]) continue;
    const edge = flood(sample, seen, nextStep, 8);
    const worst = edge.reduce((a, b) => (stepAt(steps, b) > stepAt(steps, a) ? b : a));
    const rise = stepAt(steps, worst);
    add(
      'step-too-high',
      worst,
      rise,
      `a step of up to ${formatNumber(rise)} runs for ${plural(edge.length, 'sample')}`,
    );
  }
  return { hazards, marks };
}
