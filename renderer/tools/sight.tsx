import { Eye } from 'lucide-react';
import type { Ground } from '../../core/ground/ground.ts';
import { viewshed } from '../../core/ground/heights/walking.ts';
import { sightOutline, terrainOf } from '../../core/ground/layers/survey.ts';
import { visibleCells } from '../../core/ground/navgrid/sight.ts';
import { Fields, Hint, NumberField } from '../controls/controls.tsx';
import { useReplay } from '../controls/replay-context.ts';
import { changeGround, useView } from '../state/view.ts';
import { TeamChoice } from './team-choice.tsx';
import type { Tool } from './tool.ts';

/** In yards. */
const EYE_HEIGHT = 1.8;

const hasWalls = ({ parts: { base } }: Ground): boolean => !!base && base.only !== 'heights';

function Options() {
  const range = useView(({ ground }) => ground.sightRange);
  const { ground: open, yard } = useReplay();
  const agent = useView(({ ground }) => ground.agent);
  const hasTeams = !!open && hasWalls(open);
  return (
    <div className="option options">
      {hasTeams && <TeamChoice />}
      {!hasTeams && (
        <NumberField
          label="Eye height"
          value={agent.height ?? EYE_HEIGHT * yard}
          onChange={(height) => changeGround({ agent: { ...agent, height } })}
        />
      )}
      <NumberField label="Range" value={range} onChange={(sightRange) => changeGround({ sightRange })} />
    </div>
  );
}

export const SIGHT: Tool = {
  label: 'Sight',
  command: 'sight',
  icon: Eye,
  hint: 'Click a place to see what is visible from it.',
  places: 1,
  suits: ({ parts, solids }) => !!(parts.base ?? parts.tiles) || solids.length > 0,
  survey(ground, overlays, [from], { team }, range, { height = EYE_HEIGHT * ground.yard }) {
    const grid = hasWalls(ground) && ground.gridWith(overlays);
    if (grid) return { visible: visibleCells(grid, from, team, range) };
    const [eye, terrain] = [{ ...from, z: from.z + height }, terrainOf(ground)];
    return terrain
      ? { visible: viewshed(terrain, eye, range) }
      : { outline: sightOutline(ground, eye, range) };
  },
  colour: '#ffe110',
  Options,
  Facts: ({ visible, outline }) =>
    outline ? (
      <Hint>The line is the edge of what a person sees from there, at the height of their eyes.</Hint>
    ) : (
      visible && (
        <>
          <Fields
            rows={[['Visible', `${visible.reduce((sum, seen) => sum + seen, 0).toLocaleString('en')} cells`]]}
          />
          {!visible.includes(1) && <p className="caution">Nothing is seen from inside a wall.</p>}
        </>
      )
    ),
};
