import { InputError } from '../base/errors.ts';
import { creatureId } from '../base/events.ts';
import { baseName, didYouMean } from '../base/text.ts';
import { findScripts, parseScriptKey } from '../content/world/scripts.ts';
import type { Intervention } from '../scenario/interventions.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Setup } from '../sim/world.ts';

function unknownGuid({ definitions: { spawns } }: Setup, guid: number | undefined): string | undefined {
  if (guid === undefined || spawns.has(creatureId(guid))) return undefined;
  const guids = [...spawns.values()]
    .filter(({ kind }) => kind === 'creature')
    .map((spawn) => String(spawn.guid));
  return `guid ${guid} does not spawn on this map${didYouMean(String(guid), guids)}`;
}

function faultIn(
  setup: Setup,
  { kill, despawn, respawn, teleport, source, script, table, overlay }: Intervention,
): string | undefined {
  if (overlay !== undefined && !setup.ground?.overlayNames.includes(baseName(overlay)))
    return `${overlay} is not an overlay`;
  const tables =
    script === undefined
      ? ['']
      : findScripts(setup.definitions.scripts, script, table).map((key) => parseScriptKey(key).starter);
  if (tables.length === 0) return `no input has script ${script}${table ? ` in dbscripts_on_${table}` : ''}`;
  if (tables.length > 1)
    return `several tables have a script ${script}. Add "table:" with one of ${tables.join(', ')}`;
  return unknownGuid(setup, kill ?? despawn ?? respawn ?? teleport ?? source);
}

/** Refuses tasks and interventions that name something the inputs do not have. */
export function checkSettings(setup: Setup, scenario: Scenario | undefined): void {
  const refuse = (fault: string | undefined, ...path: PropertyKey[]): void => {
    if (fault) throw new InputError(fault, scenario && { file: scenario.file, line: scenario.lineOf(path) });
  };
  setup.settings.tasks.forEach(({ guid, entry }, i) => {
    const isKnown = entry === undefined || setup.definitions.templates.has(entry);
    refuse(isKnown ? unknownGuid(setup, guid) : `entry ${entry} does not spawn on this map`, 'tasks', i);
  });
  setup.settings.interventions.forEach((intervention, i) =>
    refuse(faultIn(setup, intervention), 'interventions', i),
  );
}
