// A picture from above that needs no window: who was where, and how they had got there.
import type { Entity, SubjectId, Tick } from '../../base/ids.ts';
import { formatNumber } from '../../base/text.ts';
import { flatDistance, type Point } from '../../math/geometry.ts';
import type { Frame } from '../../recording/frame.ts';
import type { Recording } from '../../recording/recording.ts';
import type { EntityLookup } from '../entity-lookup.ts';
import { markup, type Markup } from './markup.ts';

const [WIDTH, HEIGHT] = [520, 320];
const TRAIL_SECONDS = 10;
const TRAIL_POINTS = 20;
const MIN_REACH_YARDS = 15;
const MAX_DRAWN = 60;

export async function sketch(
  recording: Recording,
  lasting: EntityLookup,
  tick: Tick,
  subjects: SubjectId[],
): Promise<Markup | undefined> {
  const { tickMs, space } = recording.manifest;
  const start = Math.max(recording.firstTick, tick - Math.ceil((TRAIL_SECONDS * 1000) / tickMs));
  const frames: Frame[] = [];
  for (let i = 0; i <= TRAIL_POINTS; i++)
    frames.push(await recording.frameOrGapAt(Math.round(start + ((tick - start) * i) / TRAIL_POINTS)));
  const frame = frames[TRAIL_POINTS];
  const lookup = lasting.at(frame);
  const trailOf = (entity: Entity): Point[] =>
    frames
      .filter(
        (each) =>
          each.isPresent(entity) && each.transients?.get(entity)?.id === frame.transients?.get(entity)?.id,
      )
      .map((each) => each.position(entity));
  const concerned = subjects
    .flatMap((subject) => lookup.entitiesOf(subject))
    .filter((entity) => frame.isPresent(entity));
  if (concerned.length === 0) return undefined;

  const centre = frame.position(concerned[0]);
  const reach = concerned
    .flatMap(trailOf)
    .reduce(
      (most, point) => Math.max(most, 1.15 * flatDistance(centre, point)),
      MIN_REACH_YARDS * (space.unitsPerYard ?? 1),
    );
  const scale = HEIGHT / 2 / reach;
  const project = ({ x, y }: Point): string[] => {
    const [along, across] = [x - centre.x, (y - centre.y) * (space.mirrored ? -1 : 1)];
    const [right, up] = space.north === 'y' ? [along, across] : [-across, along];
    return [WIDTH / 2 + right * scale, HEIGHT / 2 - up * scale].map((value) => formatNumber(value, 1));
  };
  const line = (points: Point[], look: string): Markup =>
    markup`<polyline class="${look}" points="${points.map(project).join(' ')}"/>`;
  const draw = (entity: Entity): Markup => {
    const [x, y] = project(frame.position(entity));
    const look = concerned.includes(entity) ? 'concerned' : 'other';
    const title = lookup.titleOf(lookup.catalogue.entities[entity].id, frame);
    return markup`${line(trailOf(entity), look)}<circle class="${look}" cx="${x}" cy="${y}" r="4"><title>${title}</title></circle>${entity === concerned[0] && markup`<text x="${x}" y="${y}" dy="-10">${title}</text>`}`;
  };
  const others = [...lookup.catalogue.entities.keys()].filter(
    (entity) =>
      frame.isPresent(entity) &&
      !concerned.includes(entity) &&
      flatDistance(centre, frame.position(entity)) < 2 * reach,
  );
  const path = lookup.pathAt(frame.number('path', concerned[0], -1), frame.tick);
  const size = `${formatNumber(WIDTH / scale, 0)} ${space.unit} across`;
  return markup`<figure><svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="From above">${path && line([...path.nodes, ...(path.loops ? path.nodes.slice(0, 1) : [])], 'path')}${[...others.slice(0, MAX_DRAWN), ...concerned.slice(0, MAX_DRAWN).reverse()].map(draw)}</svg><figcaption>From above, ${size}. Lines are the last ${TRAIL_SECONDS} s${path && ', and the dashed one its path'}.</figcaption></figure>`;
}
