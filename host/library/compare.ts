import type { Departure, Spot } from '../../core/analysis/compare/result.ts';
import { compare as compareSides } from '../../core/review/compare.ts';
import { checkArgument, compareOptionsSchema } from './options.ts';
import { recordingBehind } from './recording.ts';
import type * as Public from './spoor.d.ts';

const publicSpot = (spot: Spot | undefined): Public.Difference['a'] =>
  spot && { id: spot.id, tick: spot.tick };

const publicDifference = ({ kind, message, a, b, file, line }: Departure): Public.Difference => ({
  kind,
  message,
  a: publicSpot(a),
  b: publicSpot(b),
  file,
  line,
});

export const compare: typeof Public.compare = async (first, second, options = {}) => {
  checkArgument('options', options, compareOptionsSchema);
  const { onProgress, ...tolerances } = options;
  const [ours, theirs] = [first, second]
    .map(recordingBehind)
    .map((recording) => ({ recording, file: recording.name }));
  const { agree, differences, byChance, pairs, onlyA, onlyB, unchecked } = await compareSides(
    ours,
    theirs,
    tolerances,
    (fraction) => onProgress?.('Comparing', fraction),
  );
  return {
    agree,
    differences: differences.map(publicDifference),
    byChance: byChance.map(publicDifference),
    pairs: pairs.map(({ a, b, median, p95 }) => ({ a, b, median, p95 })),
    onlyA,
    onlyB,
    unchecked: unchecked.map(({ what, reason }) => ({ what, reason })),
  };
};
