import { ChartSpline } from 'lucide-react';
import { formatNumber } from '../../core/base/text.ts';
import { profile } from '../../core/ground/layers/survey.ts';
import { rangeOf } from '../../core/ground/shapes/height-field.ts';
import { Fields } from '../controls/controls.tsx';
import { useReplay } from '../controls/replay-context.ts';
import type { Survey } from '../ground/ground-model.ts';
import { changeGround } from '../state/view.ts';
import { ProfilePlot } from './profile-plot.tsx';
import type { Tool } from './tool.ts';

export function ProfileFacts({ profile: points = [] }: Survey) {
  const { min, max } = rangeOf(points.flatMap(({ floors }) => floors));
  const [first, last] = [points.at(0), points.at(-1)];
  const rise = first?.floors.length && last?.floors.length ? last.z - first.z : undefined;
  const run = last?.along ?? 0;
  const { unit } = useReplay().manifest.space;
  return (
    points.length > 1 && (
      <>
        <Fields
          rows={[
            ['Level distance', `${formatNumber(run, 1)} ${unit}`],
            ['Rise', rise !== undefined && `${formatNumber(rise)} ${unit}`],
            [
              'Mean slope',
              rise !== undefined && `${formatNumber((Math.atan2(rise, run) * 180) / Math.PI, 1)}°`,
            ],
            [
              'Heights',
              points.some(({ floors }) => floors.length > 0) &&
                `${formatNumber(min)} to ${formatNumber(max)}`,
            ],
          ]}
        />
        <ProfilePlot points={points} />
      </>
    )
  );
}

export const PROFILE: Tool = {
  label: 'Height profile',
  command: 'profile',
  icon: ChartSpline,
  hint: 'Drag a line across the ground.',
  places: 2,
  drag: (...picks) => changeGround({ picks }),
  survey: (ground, _, picks) => ({ profile: profile(ground, picks) }),
  Facts: ProfileFacts,
};
