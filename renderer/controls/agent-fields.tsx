import type { Ground } from '../../core/ground/ground.ts';
import { usualAgent } from '../../core/ground/levels/build-navmesh.ts';
import { changeGround, useView } from '../state/view.ts';
import { NumberField } from './controls.tsx';

const LABELS = { radius: 'Radius', height: 'Height', climb: 'Step', slope: 'Slope (°)' };

/** The size of the agent that a level's navmesh is built for, or how it walks on heights. */
export function AgentFields({ ground, isOnHeights }: { ground: Ground; isOnHeights?: boolean }) {
  const given = useView((state) => state.ground.agent);
  const agent = { ...usualAgent(ground.yard), ...given };
  const keys = isOnHeights
    ? (['climb', 'slope'] as const)
    : (['radius', 'height', 'climb', 'slope'] as const);
  return (
    (ground.buildsNavmesh || isOnHeights) && (
      <div className="two-columns agent">
        {keys.map((key) => (
          <NumberField
            key={key}
            label={LABELS[key]}
            value={agent[key]}
            onChange={(value) => changeGround({ agent: { ...given, [key]: value } })}
          />
        ))}
      </div>
    )
  );
}
