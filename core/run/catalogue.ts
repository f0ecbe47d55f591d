import { creatureId } from '../base/events.ts';
import { type Definitions, ownPath } from '../content/world/definitions.ts';
import type { MovementType } from '../content/world/spawns.ts';
import type { Catalogue } from '../recording/format.ts';

function pathsTravelled(definitions: Definitions, how: MovementType): Set<string | undefined> {
  const { groups, spawns } = definitions;
  const formations = [...groups.values()].flatMap(({ formation }) => formation ?? []);
  return new Set([
    ...formations.filter(({ movement }) => movement === how).map(({ pathId }) => pathId),
    ...[...spawns.values()]
      .filter(({ movement }) => movement === how)
      .map(
        ({ guid, entry, entryChoices }) => ownPath(definitions, guid, entry || entryChoices[0]?.entry)?.id,
      ),
  ]);
}

/** What a viewer needs to know of the content. Entities and paths are in the order that the columns index. */
export function catalogueOf(definitions: Definitions): Catalogue {
  const { spawns, groups, paths, templates } = definitions;
  const groupOf = new Map(
    [...groups.values()].flatMap(({ id, members }) => members.map(({ guid }) => [guid, id])),
  );
  const [outAndBack, flown] = [
    pathsTravelled(definitions, 'outAndBack'),
    pathsTravelled(definitions, 'spline'),
  ];
  return {
    entities: [...spawns.values()].map(({ guid, entry, name, home, movement, wanderRadius, source }) => ({
      id: creatureId(guid),
      kind: 'creature',
      guid,
      name: templates.get(entry)?.name ?? name,
      group: groupOf.get(guid),
      home,
      wanderRadius: movement === 'wander' ? wanderRadius : undefined,
      source,
    })),
    groups: [...groups.values()].map(({ id, name, maxCount, formation, source }) => ({
      id,
      name,
      maxCount,
      formation: formation && { shape: formation.shape, spread: formation.spread, source: formation.source },
      source,
    })),
    paths: [...paths.values()].map(({ id, name, nodes }) => ({
      id,
      name,
      loops: !outAndBack.has(id),
      flies: flown.has(id),
      nodes: nodes.map(({ x, y, z, point, waitMs }) => ({ x, y, z, point, waitMs })),
    })),
    entries: [...templates.values()].map(({ entry, name, source }) => ({ entry, name, source })),
  };
}
