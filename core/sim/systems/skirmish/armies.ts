// What a skirmish is made of, before it starts.
import { InputError } from '../../../base/errors.ts';
import { baseName, compareText, didYouMean } from '../../../base/text.ts';
import type { Definitions } from '../../../content/map/definitions.ts';
import { fallbackTemplate } from '../../../content/map/templates.ts';
import type { ContentRows } from '../../../content/rows/rows.ts';
import { assumedFaction, type Faction } from '../../../content/world/factions.ts';
import type { Template } from '../../../content/world/template.ts';
import { type LuaFile, luaFilesIn, luaRef } from '../../../scenario/lua-rows.ts';
import { teamRef } from '../../../scenario/scenario-rows.ts';
import type { SkirmishSettings } from '../../../scenario/skirmish.ts';
import { LuaEngine } from './lua/machine.ts';
import type { LuaValue } from './lua/values.ts';
import { LuaVm } from './lua/vm.ts';
import { readUnitDef, type UnitDef } from './unit-defs.ts';

export interface Armies {
  settings: SkirmishSettings;
  engine: LuaEngine;
  /** A definition's id is one more than its place. */
  defs: UnitDef[];
  /** Generic and mod modules, in order of name, and the mod's range of versions. */
  files: LuaFile[];
}

/** Both are clear of the ids that content and actors use. */
export const entryOfDef = ({ id }: UnitDef): number => -100 - id;
export const factionOfTeam = (team: number): number => -100 - team;

function evaluate(vm: LuaVm, rows: ContentRows, { name, text }: LuaFile): LuaValue {
  const compiled = vm.compile(name, text);
  const outcome = compiled.fault ? compiled : vm.instantiate(compiled.result);
  const placeOf = (line = 1) => rows.find(luaRef(name, line))?.place;
  if (outcome.fault) throw new InputError(outcome.fault.message, placeOf(outcome.fault.place?.line));
  const { returned } = outcome.result;
  if (typeof returned !== 'object' || Array.isArray(returned))
    throw new InputError('it must return a table of units by name', placeOf());
  return returned;
}

function readDefs(
  settings: SkirmishSettings,
  rows: ContentRows,
  files: LuaFile[],
  engine: LuaEngine,
): UnitDef[] {
  const vm = new LuaVm(engine, { callOuts: [], constants: {} });
  const fromFiles = files.flatMap((file) =>
    Object.entries(evaluate(vm, rows, file) ?? {}).map(([name, table]: [string, unknown]) => {
      const line =
        1 +
        file.text.split('\n').findIndex((text) => text.replaceAll(/["'[\]\s]/g, '').startsWith(`${name}=`));
      return { name, table, source: luaRef(file.name, Math.max(1, line)) };
    }),
  );
  const inline = Object.entries(settings.units).map(([name, table]) => ({ name, table, source: undefined }));
  return [...new Map([...fromFiles, ...inline].map((each) => [each.name.toLowerCase(), each]))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, { table, source }], i) => readUnitDef(i + 1, name, table, settings.moveClasses, source))
    .map((def) =>
      rows.have('salvos')
        ? def
        : { ...def, weapons: def.weapons.map((each) => ({ ...each, projectiles: 1 })) },
    );
}

export function readArmies(settings: SkirmishSettings, rows: ContentRows, binary: Uint8Array): Armies {
  const [engine, all] = [new LuaEngine(binary), luaFilesIn(rows)];
  const defs = readDefs(
    settings,
    rows,
    all.filter(({ role }) => role === 'units'),
    engine,
  );
  const names = defs.map(({ name }) => name);
  settings.teams.forEach(({ name: team, units }, i) => {
    const unknown = units.find(({ def }) => !names.includes(def.toLowerCase()))?.def;
    const fault = unknown
      ? `there is no unit called ${unknown}${didYouMean(unknown, names)}`
      : settings.teams.findIndex(({ name }) => name === team) < i && `another team is called ${team}`;
    if (fault) throw new InputError(fault, rows.find(teamRef(i))?.place);
  });
  const files = all
    .filter(({ role }) => role !== 'units')
    .sort((a, b) => compareText(baseName(a.name), baseName(b.name)));
  return { settings, engine, defs, files };
}

/** Units are creatures, so each definition needs a template and each team a faction. */
export function withArmies(content: Definitions, { defs, settings: { teams } }: Armies): Definitions {
  const templates = defs.map((def): Template => ({
    ...fallbackTemplate(entryOfDef(def)),
    name: def.title,
    source: def.source,
    levels: [1, 1],
    health: [def.health, def.health],
    walkSpeed: def.speed,
    runSpeed: def.speed,
    flies: def.flies,
    helpRange: 0,
  }));
  const sides = teams.map((_, team) => factionOfTeam(team));
  const factions = sides.map((id): Faction => ({
    ...assumedFaction(id),
    own: 0,
    friendly: 0,
    hostile: 0,
    enemies: sides.filter((other) => other !== id),
  }));
  return {
    ...content,
    templates: new Map([
      ...content.templates,
      ...templates.map((template) => [template.entry, template] as const),
    ]),
    factions: new Map([...content.factions, ...factions.map((faction) => [faction.id, faction] as const)]),
  };
}
