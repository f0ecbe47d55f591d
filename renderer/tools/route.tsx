import { Route } from 'lucide-react';
import { formatNumber } from '../../core/base/text.ts';
import { profile, type SurveyedRoute, surveyRoute, walksOnHeights } from '../../core/ground/layers/survey.ts';
import { lengthOf } from '../../core/ground/routes/route.ts';
import { flatDistance } from '../../core/math/geometry.ts';
import { AgentFields } from '../controls/agent-fields.tsx';
import { Fields, NumberField } from '../controls/controls.tsx';
import { useReplay } from '../controls/replay-context.ts';
import { changeGround, useView } from '../state/view.ts';
import { ProfileFacts } from './profile.tsx';
import { TeamChoice } from './team-choice.tsx';
import type { Tool } from './tool.ts';

function RouteFacts({ status, reason, length, optimal, points, searched }: SurveyedRoute) {
  const { unit } = useReplay().manifest.space;
  const isFound = status !== 'failed';
  return (
    <>
      {reason && (
        <p className="caution">
          {isFound ? 'Partial route' : 'No route'}: {reason}.
        </p>
      )}
      <Fields
        rows={[
          ['Route', status],
          [optimal ? 'Eight-way' : 'Length', isFound && `${formatNumber(length, 1)} ${unit}`],
          ['Smoothed', isFound && optimal && `${formatNumber(lengthOf(points, flatDistance), 1)} ${unit}`],
          ['Searched', isFound && searched && `${searched.length} jump points, in yellow`],
        ]}
      />
    </>
  );
}

function Options() {
  const body = useView(({ ground }) => ground.body);
  const { ground: open } = useReplay();
  if (open && walksOnHeights(open)) return <AgentFields ground={open} isOnHeights />;
  if (open?.parts.level) return <AgentFields ground={open} />;
  return (
    open?.parts.base && (
      <div className="option options">
        <TeamChoice />
        <NumberField
          label="Radius"
          value={body.radius}
          onChange={(radius) => changeGround({ body: { ...body, radius } })}
        />
      </div>
    )
  );
}

export const ROUTE: Tool = {
  label: 'Route',
  command: 'route',
  icon: Route,
  hint: 'Click a start, and then a goal.',
  places: 2,
  suits: ({ parts }) => !!(parts.base ?? parts.level ?? parts.tiles) || parts.navmesh.length > 0,
  survey(ground, overlays, [from, to], body, _range, agent) {
    const route = surveyRoute(ground, overlays, from, to, body, agent);
    return { route, profile: profile(ground, route.points) };
  },
  colour: '#ff9de2',
  Options,
  Facts: (survey) => (
    <>
      {survey.route && <RouteFacts {...survey.route} />}
      <ProfileFacts {...survey} />
    </>
  ),
};
