import { ChartSpline, Eye, type LucideIcon, MousePointer2, Route } from 'lucide-react';
import type { Ground } from '../../../core/ground/ground.ts';
import type { GroundTool } from '../../ground/ground-settings.ts';
import { changeGround, useApp } from '../../state/store.ts';
import { IconButton } from '../controls.tsx';

export const GROUND_TOOLS: Record<
  GroundTool,
  { icon: LucideIcon; label: string; hint: string; suits(ground: Ground): boolean }
> = {
  inspect: {
    icon: MousePointer2,
    label: 'Inspect',
    hint: 'Click the ground to see all that a cell holds.',
    suits: () => true,
  },
  profile: {
    icon: ChartSpline,
    label: 'Height profile',
    hint: 'Drag a line across the ground.',
    suits: () => true,
  },
  route: {
    icon: Route,
    label: 'Route',
    hint: 'Click a start, and then a goal.',
    suits: ({ parts }) => !!parts.base || parts.navmesh.length > 0,
  },
  sight: {
    icon: Eye,
    label: 'Sight',
    hint: 'Click a place to see what is visible from it.',
    suits: ({ parts }) => !!parts.base,
  },
};

export function GroundTools({ ground }: { ground: Ground }) {
  const current = useApp((app) => app.ground.tool);
  const tools = (Object.keys(GROUND_TOOLS) as GroundTool[]).filter((tool) =>
    GROUND_TOOLS[tool].suits(ground),
  );
  return (
    <div className="floating tools">
      {tools.map((tool) => (
        <IconButton
          key={tool}
          icon={GROUND_TOOLS[tool].icon}
          label={GROUND_TOOLS[tool].label}
          pressed={tool === current}
          onClick={() => changeGround({ tool, picks: [] })}
        />
      ))}
    </div>
  );
}
