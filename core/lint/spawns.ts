// What the server repairs, or only logs, of spawns and their paths.
import type { RuleTable } from '../base/findings.ts';
import { creatureId } from '../base/ids.ts';
import type { ContentRow } from '../content/rows/rows.ts';
import { guidPathId, MAP_EDGE, type Path } from '../content/world/paths.ts';
import { entriesOf, MOVEMENT_TYPES, type Spawn } from '../content/world/spawns.ts';
import type { LintCheck, Linter } from './linter.ts';

const RULES = {
  'respawn-range': [
    'warning',
    'The longest respawn time is below the shortest',
    'It always takes the longer time. Swap them.',
  ],
  'wander-distance': [
    'note',
    'The wander distance does not fit the MovementType',
    'It stands still. Set MovementType 1 and a distance, or neither.',
  ],
  'totem-spawn': ['error', 'A spawn has TotemAI', 'It never appears. Summon it by a spell.'],
  'point-gap': [
    'note',
    "A path's point numbers have a gap",
    'It cuts across where a point may be missing. Add it, or renumber.',
  ],
  'single-point': [
    'note',
    'A path has one point, and no wait',
    'It starts its path again at every update. Give the point a wait.',
  ],
  'path-unused': [
    'note',
    "A path's owner does not follow waypoints",
    'It stays where it is. Set its MovementType to 2, or remove the path.',
  ],
} satisfies RuleTable;
type Lint = Linter<keyof typeof RULES>;

const COORDINATES = ['PositionX', 'PositionY', 'PositionZ'];

function wanderFault(row: ContentRow): string | undefined {
  const movement = MOVEMENT_TYPES[row.number('MovementType')];
  const radius = row.number('spawndist', 'wander_distance');
  if (radius < 0) return `has a wander distance of ${radius}, which the server makes 0`;
  if (movement === 'wander' && radius === 0) return 'should wander, but within 0 yd, so it stands still';
  return movement === 'stand' && radius > 0
    ? `stands still, so its wander distance of ${radius} does nothing`
    : undefined;
}

function checkSpawn(lint: Lint, spawn: Spawn, row: ContentRow): void {
  const { kind, guid } = spawn;
  const [least, most] = [row.number('spawntimesecsmin'), row.number('spawntimesecsmax')];
  if (least > 0 && most < least) {
    const text = `${kind} ${guid} respawns after ${least} to ${most} s, which the server makes ${least} s`;
    lint.report('respawn-range', row, [guid], text);
  }
  if (kind !== 'creature') return;
  const fault = wanderFault(row);
  if (fault) lint.report('wander-distance', row, [guid], `guid ${guid} ${fault}`);
  const totem = entriesOf(spawn).find((entry) => lint.definitions.templates.get(entry)?.aiName === 'TotemAI');
  if (totem) {
    const text = `guid ${guid} is skipped, since entry ${totem} has TotemAI`;
    lint.report('totem-spawn', row, [guid, totem], text);
  }
}

function checkPath(lint: Lint, { id, nodes }: Path): void {
  const [table, owner] = id.split('/');
  const [label, ids] = [`${table} ${owner}`, [Number(owner)]];
  const isVmangos = !lint.rows.find(nodes[0].source)?.spells('PositionX');
  nodes.forEach(({ point, source }, i) => {
    const row = lint.rows.find(source);
    if (COORDINATES.some((column) => Math.abs(row?.number(column) ?? 0) > MAP_EDGE))
      lint.report('outside-map', source, ids, `point ${point} of ${label} is moved to the edge of the map`);
    if (i > 0 && point > nodes[i - 1].point + 1) {
      const text = `${label} goes from point ${nodes[i - 1].point} to point ${point}`;
      lint.report('point-gap', source, ids, text);
    }
  });
  const [{ point, waitMs, source }] = nodes;
  if (point === 0 && !isVmangos) lint.report('point-zero', source, ids, `${label} has a point 0`);
  if (nodes.length === 1 && waitMs === 0)
    lint.report('single-point', source, ids, `${label} has one point, and no wait`);
}

function checkPathOwners(lint: Lint): void {
  const { spawns, paths } = lint.definitions;
  for (const guid of new Set(lint.rows.table('creature_movement').map((row) => row.number('Id')))) {
    const [spawn, path] = [spawns.get(creatureId(guid)), paths.get(guidPathId(guid))];
    if (path && (spawn?.movement === 'stand' || spawn?.movement === 'wander')) {
      const text = `guid ${guid} has a path, which its MovementType follows only if a script starts it`;
      lint.report('path-unused', spawn.source, [guid], text);
    }
  }
}

function lintSpawns(lint: Lint): void {
  for (const spawn of lint.definitions.spawns.values()) {
    const row = lint.rows.find(spawn.source);
    if (row) checkSpawn(lint, spawn, row);
  }
  for (const path of lint.definitions.paths.values()) checkPath(lint, path);
  checkPathOwners(lint);
}

export const SPAWN_CHECKS: LintCheck = { rules: RULES, run: lintSpawns };
