// The battle: two armies that march about one grid, fight with EventAI where they meet, die and respawn.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { cellCentre, FLAG } from '../../core/ground/navgrid/navgrid.ts';
import { readNgrid, writeNgrid } from '../../core/ground/navgrid/ngrid-file.ts';
import { islandsOf, openCells, POINT_BODY } from '../../core/ground/routes/clearance.ts';
import { readBytes } from '../../host/files/input-file.ts';
import { cmangosRow } from '../support/event-ai.ts';
import { gridOf } from '../support/grids.ts';
import { plan } from '../support/worlds.ts';
import { CREATURES, inserts, seededRandom } from './workloads.ts';

const REAL_GRID = '../shared/data/navgrid/summoners-rift-s10.v7.aimesh_ngrid.gz';
/** Reach, leashes and speeds are in yards, so the grid is scaled to them. */
const CELL_YARDS = 2;
const GENERATED_CELLS = 295;
const ARMIES = [1, 2];
/** A quarter of the creatures take no side, and only walk. */
const NEUTRAL = 3;
const ROLES = ['Footman', 'Shaman', 'Skirmisher'];
const WAYPOINTS = 3;
const LOOP = 2;

const EVENT = { combatTimer: 0, idleTimer: 1, health: 2, aggro: 4, killed: 5, friendHurt: 14 };
const ACTION = { text: 1, lookup: 11, phase: 22, flee: 25, callForHelp: 39 };
const TARGET = { victim: 1, random: 4, invoker: 6 };
const REPEATS = { event_flags: 1 };
const [STRIKE, BOLT, MEND, NET] = [1, 2, 3, 4];
const SPELLS = {
  [STRIKE]: { damage: 40 },
  [BOLT]: { damage: 60, castTime: 1.5, range: 30 },
  [MEND]: { heal: 80, castTime: 1 },
  [NET]: { roots: true, aura: 3 },
};

/** For each role: an event, its actions and other columns. */
const RULES = {
  Footman: [
    [[EVENT.aggro], [[ACTION.text, 1]], { event_chance: 20 }],
    [[EVENT.combatTimer, 3000, 6000, 7000, 11_000], [[ACTION.lookup, STRIKE, TARGET.victim]], REPEATS],
    [
      [EVENT.health, 40, 0],
      [
        [ACTION.callForHelp, 12],
        [ACTION.phase, 1],
      ],
    ],
  ],
  Shaman: [
    [[EVENT.combatTimer, 1000, 4000, 8000, 12_000], [[ACTION.lookup, BOLT, TARGET.random]], REPEATS],
    [[EVENT.friendHurt, 300, 10, 12_000, 18_000], [[ACTION.lookup, MEND, TARGET.invoker]], REPEATS],
    [[EVENT.health, 15, 0], [[ACTION.flee]]],
  ],
  Pedlar: [[[EVENT.idleTimer, 0, 60_000, 30_000, 60_000], [[ACTION.text, 3]], REPEATS]],
  Skirmisher: [
    [[EVENT.combatTimer, 4000, 9000, 12_000, 20_000], [[ACTION.lookup, NET, TARGET.random]], REPEATS],
    [[EVENT.killed, 5000, 5000], [[ACTION.text, 2]], REPEATS],
    [[EVENT.health, 25, 0], [[ACTION.flee]]],
  ],
};

function scaled(grid) {
  const scale = CELL_YARDS / grid.cellSize;
  const point = ({ x, y, z }) => ({ x: x * scale, y: y * scale, z: z * scale });
  const { bounds, heights } = grid;
  return {
    ...grid,
    cellSize: CELL_YARDS,
    bounds: { min: point(bounds.min), max: point(bounds.max) },
    heights: {
      ...heights,
      spacingX: heights.spacingX * scale,
      spacingY: heights.spacingY * scale,
      samples: heights.samples.map((height) => height * scale),
    },
  };
}

/** Open ground, strewn with blocks of wall. */
function generatedGrid() {
  const grid = gridOf(Array(GENERATED_CELLS).fill('.'.repeat(GENERATED_CELLS)), 0.02);
  const random = seededRandom('walls');
  for (let block = 0; block < 400; block++) {
    const [left, top] = [0, 0].map(() => random.integer(0, GENERATED_CELLS - 16));
    const [width, height] = [0, 0].map(() => random.integer(3, 15));
    for (let row = top; row < top + height; row++)
      grid.flags.fill(FLAG.wall, row * GENERATED_CELLS + left, row * GENERATED_CELLS + left + width);
  }
  return grid;
}

function battleSql(grid, creatures) {
  const random = seededRandom('battle');
  const islands = islandsOf(openCells(grid, POINT_BODY), grid.countX);
  const mainland = [...islands.keys()].filter((cell) => islands[cell] === 1);
  const somewhere = () => {
    const { x, y } = cellCentre(grid, random.pick(mainland));
    return [x, y].map((centre) => centre + CELL_YARDS * random.between(-0.4, 0.4));
  };
  const kinds = ARMIES.flatMap((army) => ROLES.map((role, i) => ({ Entry: 10 * army + i, army, role })));
  kinds.push(...[1, 2].map((i) => ({ Entry: i, army: NEUTRAL, role: 'Pedlar' })));
  const guids = Array.from({ length: creatures }, (_, i) => i + 1);
  return [
    inserts(
      'faction_template',
      [...ARMIES, NEUTRAL].map((army) => ({
        id: army,
        faction_id: army,
        faction_flags: 1,
        enemy_faction1: 3 - army,
      })),
    ),
    inserts(
      'creature_template',
      kinds.map(({ Entry, army, role }) => ({
        Entry,
        Name: role,
        AIName: 'EventAI',
        Faction: army,
        MinLevel: 20,
        MaxLevel: 24,
        MinLevelHealth: 600,
        MaxLevelHealth: 4000,
        MinMeleeDmg: 25,
        MaxMeleeDmg: 40,
      })),
    ),
    ...kinds.flatMap(({ Entry, role }) =>
      RULES[role].map(([event, actions, more], i) =>
        cmangosRow(100 * Entry + i, event, actions, { creature_id: Entry, ...more }),
      ),
    ),
    inserts(
      'creature',
      guids.map((guid) => {
        const [position_x, position_y] = somewhere();
        const respawn = { spawntimesecsmin: 20, spawntimesecsmax: 40 };
        return { guid, id: random.pick(kinds).Entry, position_x, position_y, ...respawn, MovementType: LOOP };
      }),
    ),
    inserts(
      'creature_movement',
      guids.flatMap((Id) =>
        Array.from({ length: WAYPOINTS }, (_, i) => {
          const [PositionX, PositionY] = somewhere();
          return { Id, Point: i + 1, PositionX, PositionY, Orientation: 100 };
        }),
      ),
    ),
  ].join('');
}

export const battleGroundName = () => (existsSync(REAL_GRID) ? "Summoner's Rift" : 'a generated grid');

function battleInputs(creatures) {
  const grid = scaled(
    existsSync(REAL_GRID) ? readNgrid(readBytes(REAL_GRID), REAL_GRID).grid : generatedGrid(),
  );
  return {
    sql: battleSql(grid, creatures),
    ground: { name: 'battle.aimesh_ngrid', bytes: writeNgrid(grid) },
  };
}

export function planBattle(creatures = CREATURES, settings = {}) {
  const { sql, ground } = battleInputs(creatures);
  return plan(sql, { groundFiles: [ground], spells: SPELLS, ...settings });
}

/** Returns the path of its scenario. */
export function writeBattle(folder) {
  const { sql, ground } = battleInputs(CREATURES);
  writeFileSync(join(folder, 'battle.sql'), sql);
  writeFileSync(join(folder, ground.name), ground.bytes);
  const path = join(folder, 'battle.scenario.yaml');
  writeFileSync(path, stringify({ inputs: ['battle.sql', ground.name], spells: SPELLS }));
  return path;
}
