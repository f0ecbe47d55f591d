// Small skirmishes, with their modules written in place.
import { Run } from './worlds.ts';

const gun = {
  weapons: [{ def: 'gun' }],
  weaponDefs: { gun: { range: 10, reloadTime: 1, damage: { default: 25 } } },
};
const walker = { speed: 5, movementClass: 'BOT', sightDistance: 20, health: 100 };

const UNITS = {
  builder: {
    ...walker,
    workerTime: 100,
    buildDistance: 6,
    buildOptions: ['mine', 'deepmine', 'solar', 'tower', 'lab', 'plant', 'dock'],
  },
  helper: { ...walker, builder: true, workerTime: 100, buildDistance: 6 },
  soldier: { ...walker, ...gun, metalCost: 40, buildTime: 100 },
  tank: { ...walker, ...gun, movementClass: 'TANK' },
  boat: { ...walker, ...gun, movementClass: 'BOAT' },
  hover: { ...walker, movementClass: 'HOVER' },
  mine: { extractsMetal: 0.001, metalCost: 50, buildTime: 200 },
  deepmine: { extractsMetal: 0.003, metalCost: 100, buildTime: 200 },
  solar: { energyMake: 20, metalCost: 200, buildTime: 400 },
  tower: { ...gun, metalCost: 10, buildTime: 100 },
  lab: { workerTime: 100, buildOptions: ['soldier'], metalCost: 90 },
  plant: { workerTime: 100, buildOptions: ['tank'], metalCost: 100 },
  dock: { workerTime: 100, buildOptions: ['boat'], minWaterDepth: 1, waterline: 1 },
};

/** `body` starts on line 1, and replaces any call-in. `me` is the unit that joined last. */
export const luaModule = (
  name,
  body = '',
  { priority = 2, masks = '0, 0, 0, 0', folder = 'generic' } = {},
) => ({
  role: folder === 'generic' ? folder : 'mod',
  name: `modules/${folder}/${name}.lua`,
  path: `modules/${folder}/${name}.lua`,
  text: `${body}
    T, CMD = AIModuleClassConstsTbl.TypeMasksTbl, AICommandConstsTbl.TypesTbl
    Units, give = AICallOutsTbl.UnitStateCallOutsTbl, AICallOutsTbl.CommandCallOutsTbl.GiveCommand
    frame = AICallOutsTbl.SimStateCallOutsTbl.GetCurrSimFrame
    for name, fallback in pairs {
      GetName = function() return '${name}' end, GetClass = function() return ${masks} end, GetPriority = function() return ${priority} end,
      GetMinGroupSize = function() return 1 end, GetMaxGroupSize = function() return 1 end, CanAddUnit = function() return true end,
      AddUnit = function(_, unit) me = unit end, DelUnit = function() end, CanUpdate = function() return Update ~= nil end,
    } do _G[name] = _G[name] or fallback end
    Update = Update or function() end`,
});

/** Runs the Lua once for each group of the class, at a frame. */
export const atFrame = (at, lua, masks = 'T.MASK_BUILDER_MOBILE, 0, 0, 0', name = 'Test') =>
  luaModule(name, `function Update() if frame() == ${at} then ${lua} end end`, { masks });

/** Each team is a list of [def, x, y, count]. */
export function skirmishOf(luaFiles, teams, { groundFiles = [], metal = 1000, ...more } = {}) {
  const listed = teams.map((units, i) => ({
    name: 'AB'[i],
    metal,
    units: units.map(([def, x = 0, y = 0, count = 1]) => ({ def, position: [x, y], count })),
  }));
  return {
    luaFiles,
    groundFiles,
    skirmish: { units: UNITS, moveClasses: { BOAT: { minWaterDepth: 1 } }, teams: listed, ...more },
  };
}

export const skirmish = (luaFiles, teams, more = {}) =>
  new Run('', skirmishOf([luaModule('Idle', 'function CanUpdate() end'), ...luaFiles], teams, more));
export const textsOf = (run, ...types) =>
  run.events.filter(({ type }) => types.includes(type)).map(({ text }) => text);
export const printed = (run) => textsOf(run, 'print').map((text) => text.slice('Prints "'.length, -1));
