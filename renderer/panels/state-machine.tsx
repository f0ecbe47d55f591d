// The transitions that were seen, as arcs over and under a row of states.
import type { Transition } from '../../core/analysis/state-machine.ts';
import { plural } from '../../core/base/text.ts';
import { stateColour } from '../base/colours.ts';
import { Hint } from '../controls/controls.tsx';
import { useAsk, useFrame, useReplay } from '../controls/replay-context.ts';
import { useIndexRevision } from '../state/latest.ts';
import { useSelection, visit } from '../state/selection.ts';

const [PITCH, BOX_WIDTH, BOX_HEIGHT, REACH] = [150, 118, 24, 62];
const MIDDLE = REACH + BOX_HEIGHT / 2 + 10;
const MAX_STATES = 30;
const NAME_LENGTH = 17;

const centreOf = (place: number): number => PITCH * (place + 0.5);

function Arc({
  transition: { from, to, count, next },
  states,
}: {
  transition: Transition;
  states: string[];
}) {
  const replay = useReplay();
  const steps = states.indexOf(to) - states.indexOf(from);
  const [side, share] = [Math.sign(steps), Math.abs(steps) / Math.max(2, states.length - 1)];
  // Longer arcs rise higher, and end nearer the middle of their boxes, so that none hides another.
  const inset = side * (1 - share) * (BOX_WIDTH / 2 - 8) + side * 6;
  const [start, end] = [centreOf(states.indexOf(from)) + inset, centreOf(states.indexOf(to)) - inset];
  const edge = MIDDLE - (side * BOX_HEIGHT) / 2;
  const top = edge - side * REACH * (0.15 + 0.85 * share);
  const bend = edge + ((top - edge) * 4) / 3;
  const path = `M${start},${edge} C${start},${bend} ${end},${bend} ${end},${edge}`;
  const label = `${from} to ${to}, ${plural(count, 'time')}`;
  const go = (): void => {
    replay.playhead.goTo(next.tick);
    // Who has a shared slot is only known at the tick.
    replay.playhead.whenShown(() => {
      if (replay.playhead.tick === next.tick)
        visit(undefined, replay.lookup.catalogue.entities[next.entity].id);
    });
  };
  return (
    <a
      href="#next"
      className="transition"
      aria-label={label}
      onClick={(event) => (event.preventDefault(), go())}
    >
      <title>{`${label}. Click to go to the next.`}</title>
      <path d={path} className="grip" />
      <path d={path} markerEnd="url(#arrowhead)" />
      <text x={(start + end) / 2} y={top}>
        {count}
      </text>
    </a>
  );
}

export function StateMachine() {
  const [{ lookup }, frame] = [useReplay(), useFrame()];
  const subject = useSelection((state) => state.selection);
  const transitions = useAsk('transitions', { subject, tick: frame?.tick ?? 0 }, useIndexRevision());
  if (!transitions) return null;
  const whose = subject === undefined ? 'Everyone' : lookup.titleOf(subject, frame);
  const entity = lookup.entityOf(subject);
  if (
    subject !== undefined &&
    !lookup.groupOf(subject) &&
    (entity === undefined || frame?.transients?.has(entity))
  )
    return <Hint>A transient has no diagram of its own. Clear the selection to see everyone's.</Hint>;
  if (transitions.length === 0)
    return <Hint>{subject === undefined ? 'Nobody ever changes' : `${whose} never changes`} state.</Hint>;
  const all = [...new Set(transitions.flatMap(({ from, to }) => [from, to]))];
  const states = all.slice(0, MAX_STATES);
  const current = lookup.entitiesOf(subject).map((entity) => frame?.label('state', entity));
  return (
    <div className="scroll state-machine">
      <p className="aside">
        {whose}, over the whole run
        {all.length > states.length && `: the commonest ${states.length} of ${all.length} states`}. Click an
        arrow to go to its next time.
      </p>
      <svg aria-label="State machine" width={PITCH * states.length} height={2 * MIDDLE}>
        <marker
          id="arrowhead"
          viewBox="0 0 8 8"
          refX={8}
          refY={4}
          markerWidth={6}
          markerHeight={6}
          orient="auto"
        >
          <polygon points="0,0 8,4 0,8" />
        </marker>
        {transitions
          .filter(({ from, to }) => states.includes(from) && states.includes(to))
          .map((each) => (
            <Arc key={`${each.from}\n${each.to}`} transition={each} states={states} />
          ))}
        {states.map((state, i) => (
          <g key={state} aria-current={current.includes(state)}>
            <title>{state}</title>
            <rect
              x={centreOf(i) - BOX_WIDTH / 2}
              y={MIDDLE - BOX_HEIGHT / 2}
              width={BOX_WIDTH}
              height={BOX_HEIGHT}
              rx={6}
              stroke={stateColour(state)}
            />
            <text x={centreOf(i)} y={MIDDLE}>
              {state.length > NAME_LENGTH ? `${state.slice(0, NAME_LENGTH - 1)}…` : state}
            </text>
          </g>
        ))}
      </svg>
    </div>
  );
}
