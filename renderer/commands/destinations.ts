import { groupId } from '../../core/base/ids.ts';
import { flatDistance, type Point } from '../../core/math/geometry.ts';
import { formatPoint } from '../base/format.ts';
import type { Replay } from '../replay/replay.ts';
import { reveal, useSelection } from '../state/selection.ts';
import { useView } from '../state/view.ts';
import { pickPlace } from '../tools/registry.ts';
import { coordinatesIn, entityMatcher, withoutGuidWords } from './queries.ts';

const MAX_RESULTS = 30;

export interface Destination {
  key: string;
  title: string;
  aside: string;
  go(): void;
}

/** Two numbers are the horizontal axes. Three are in the order that the source names its axes. */
const SAME_FLOOR_YARDS = 40;

function pointIn(query: string, replay: Replay): Point | undefined {
  const numbers = coordinatesIn(query);
  if (!numbers) return undefined;
  const { axes } = replay.manifest.space;
  const [x, y, z] =
    numbers.length === 3 ? axes.map((axis) => numbers[axes.toSorted().indexOf(axis)]) : numbers;
  const point = { x, y, z: z ?? 0 };
  if (z !== undefined) return point;
  const homes = replay.lookup.catalogue.entities.flatMap(({ home }) => home ?? []);
  const nearest = homes.reduce(
    (a, b) => (flatDistance(b, point) < flatDistance(a, point) ? b : a),
    homes[0] ?? point,
  );
  // One who stands close by says which floor is meant.
  const isClose = homes.length > 0 && flatDistance(nearest, point) < SAME_FLOOR_YARDS * replay.yard;
  return { x, y, z: replay.ground?.heightAt(x, y, isClose ? nearest.z : undefined) ?? nearest.z };
}

export function destinations(typed: string, replay: Replay): Destination[] {
  const point = pointIn(typed, replay);
  if (point) {
    const go = (): void => {
      useView.setState({ cameraRequest: { point } });
      useSelection.setState({ selection: undefined });
      pickPlace(point);
    };
    return [{ key: 'point', title: formatPoint(point, replay.manifest.space), aside: 'coordinate', go }];
  }
  const query = withoutGuidWords(typed);
  const { lookup } = replay;
  const { frame } = replay.playhead;
  const { entities, groups } = lookup.catalogue;
  const matches = entityMatcher(lookup, query, frame);
  const found = [
    ...entities.flatMap(({ id, guid }, entity) => {
      if (!matches(entity)) return [];
      return {
        key: id,
        title: lookup.nameOf(entity, frame),
        aside: guid === undefined ? id : `guid ${guid}`,
      };
    }),
    ...groups
      .filter(({ id, name }) =>
        `${name} group ${id}`.toLowerCase().includes(query.replace(/^group[\s:=]*(?=\d)/, 'group ')),
      )
      .map(({ id, name }) => ({ key: groupId(id), title: name, aside: lookup.titleOf(groupId(id)) })),
  ];
  const isExact = ({ aside }: { aside: string }): number => Number(` ${aside}`.endsWith(` ${query}`));
  return found
    .toSorted((a, b) => isExact(b) - isExact(a))
    .slice(0, MAX_RESULTS)
    .map(({ key, title, aside }) => ({ key, title, aside, go: () => reveal(key) }));
}
