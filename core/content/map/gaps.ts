import { groupBy } from '../../base/collections.ts';
import { ownPartOf, type RowRef } from '../../base/ids.ts';
import type { Notices } from '../../base/notices.ts';
import type { ContentRows } from '../rows/rows.ts';
import { parseExpression } from '../world/expressions.ts';
import { noteFault, type ReadingRule } from '../world/faults.ts';
import { LINK } from '../world/links.ts';
import { ownPath } from '../world/paths.ts';
import { entriesOf, type MovementType } from '../world/spawns.ts';
import { allSteps, namedTypeOf } from './coverage.ts';
import type { Definitions } from './definitions.ts';

/** What the scenario makes up for, by id or name. */
interface Supplied {
  spells: object;
  factions: object;
  scripts: object;
}

const TITLES = {
  notRun: 'Events and actions that are not simulated; the rest runs',
  spells: 'Casts are instant, succeed and have no effect, unless the scenario describes the spell',
  factions: 'Factions that no input defines; hostile to players only, unless the scenario assumes otherwise',
  scripts: 'C++ scripts, not simulated',
  trinity: "TrinityCore's and AzerothCore's creatures are taken to move and fight as CMaNGOS's do",
  smart: 'SmartAI scripts, not simulated',
  spellLists: 'Spell lists are tried in order, without their weights and combat conditions',
  sides: "Spawns that depend on the players' side get the Alliance's entry",
  conditions: 'Conditions and expressions that no input defines; true unless the scenario assumes otherwise',
};

/** Tells the user where the run will differ from a server's, or from what the content seems to intend. */
export function noteGaps(
  rows: ContentRows,
  definitions: Definitions,
  supplied: Supplied,
  notices: Notices,
): void {
  noteBehaviourGaps(rows, definitions, supplied, notices);
  noteTemplateGaps(rows, definitions, supplied, notices);
  noteGroupGaps(rows, definitions, notices);
  noteSpawnGaps(rows, definitions, notices);
  noteTableGaps(rows, notices);
}

function noteTableGaps(rows: ContentRows, notices: Notices): void {
  const [trinity] = rows.table('creature').filter((row, i) => i === 0 && row.spells('zoneId'));
  if (trinity) notices.add('assumed', TITLES.trinity, 'spawns, paths and formations', trinity.place);
  for (const [owner, [{ place }]] of rows.groupedBy('smart_scripts', 'entryorguid'))
    notices.add('unsupported', TITLES.smart, `${owner < 0 ? 'guid' : 'entry'} ${Math.abs(owner)}`, place);
  for (const [id, [{ place }]] of rows.groupedBy('creature_spell_list', 'Id'))
    notices.add('assumed', TITLES.spellLists, `list ${id}`, place);
  for (const row of rows.table('creature_conditional_spawn'))
    notices.add('assumed', TITLES.sides, `guid ${row.number('Guid')}`, row.place);
}

const needsPath = (movement: MovementType): boolean => movement !== 'stand' && movement !== 'wander';

function noteGroupGaps(
  rows: ContentRows,
  { groups, conditions, expressions, paths }: Definitions,
  notices: Notices,
): void {
  for (const { id, conditionId, expressionId, formation, source, linked, aggroTogether } of groups.values()) {
    for (const link of linked) {
      if (aggroTogether && groups.get(link.id)?.aggroTogether !== false) continue;
      const text = `group ${id}: the server ignores its link to group ${link.id}, since not both have flag 1`;
      noteFault(notices, 'link-never-fires', rows.find(link.source), [id, link.id], text);
    }
    const [kind, wanted, known] =
      conditionId === 0 ? ['expression', expressionId, expressions] : ['condition', conditionId, conditions];
    if (wanted !== 0 && !known.has(wanted)) {
      const text = `group ${id} names ${kind} ${wanted}`;
      notices.add('assumed', TITLES.conditions, text, rows.find(source)?.place);
    }
    const expression = conditionId === 0 && expressions.get(expressionId);
    if (expression && parseExpression(expression.text('Expression')).clauses.length > 2) {
      const text = `group ${id}: the server ignores its expression's third clause`;
      noteFault(notices, 'server-quirk', expression, [id], text);
    }
    if (!formation) continue;
    const note = (rule: ReadingRule, text: string): void =>
      noteFault(notices, rule, rows.find(formation.source), [id], text);
    const path = formation.pathId || "its leader's waypoints";
    if (needsPath(formation.movement) && !paths.has(formation.pathId))
      note('missing-path', `group ${id} stands still without ${path}`);
    if (formation.movement === 'spline' && formation.shape !== 'fixed offsets') {
      note('server-quirk', `group ${id}: the server leaves a formation with MovementType 3 standing`);
    }
    if (formation.followersSkipRouting && formation.shape !== 'fixed offsets') {
      note(
        'server-quirk',
        `group ${id}: with option 1, the server leads followers back through every place that they have been`,
      );
    }
    if (formation.keepCompact) {
      note('server-quirk', `group ${id}: the server's keep-compact option breaks the layout`);
    }
  }
}

function noteSpawnGaps(
  rows: ContentRows,
  { spawns, groupOf, paths, linksFrom }: Definitions,
  notices: Notices,
): void {
  for (const spawn of spawns.values()) {
    const { id, guid, movement, source } = spawn;
    const note = (rule: ReadingRule, text: string): void =>
      noteFault(notices, rule, rows.find(source), [guid], text);
    const [group, entries] = [groupOf.get(id), entriesOf(spawn)];
    if (entries.length === 0 && !group)
      note('no-entry', `guid ${guid} has id 0 and nothing to choose an entry from, so it does not spawn`);
    const isLed = group?.formation && group.members.some((member) => member.id === id && member.slot >= 0);
    if (
      !needsPath(movement) ||
      isLed ||
      spawn.pathId ||
      [0, ...entries].some((entry) => ownPath(paths, guid, entry))
    )
      continue;
    const master = linksFrom.get(id)?.find(({ flags }) => flags & LINK.follow)?.master;
    const text = master
      ? `guid ${guid} has a MovementType for waypoints, and none. It follows ${ownPartOf(master)} by its link, and has no path of its own when that one is gone`
      : `guid ${guid} should follow waypoints, and stands still without them`;
    note('missing-path', text);
  }
}

function noteBehaviourGaps(
  rows: ContentRows,
  definitions: Definitions,
  supplied: Supplied,
  notices: Notices,
): void {
  const note = (text: string, source: RowRef): void =>
    notices.add('unsupported', TITLES.notRun, text, rows.find(source)?.place);
  for (const { id, eventType, trigger, source } of [...definitions.rules.values()].flat())
    if (trigger.on === 'unsupported') note(`event type ${eventType} in row ${id}`, source);
  const spells = new Set(Object.keys(supplied.spells).map(Number));
  for (const step of allSteps(definitions)) {
    const { action, source, type } = step;
    if (action.do === 'unsupported')
      note(action.what === type ? namedTypeOf(step) : action.what.replace(/,$/, ''), source);
    if (action.do !== 'cast' || spells.has(action.spell)) continue;
    spells.add(action.spell);
    const text = `spell ${action.spell}${action.name ? ` (${action.name})` : ''}`;
    notices.add('assumed', TITLES.spells, text, rows.find(source)?.place);
  }
}

function noteTemplateGaps(
  rows: ContentRows,
  { templates, factions }: Definitions,
  supplied: Supplied,
  notices: Notices,
): void {
  const unknown = [...templates.values()].filter(
    ({ faction, source }) => source && !factions.has(faction) && !(faction in supplied.factions),
  );
  for (const [faction, [{ source = '' }]] of groupBy(unknown, (template) => template.faction))
    notices.add('assumed', TITLES.factions, `faction template ${faction}`, rows.find(source)?.place);

  for (const { entry, scriptName, source = '' } of templates.values()) {
    if (!scriptName || Object.hasOwn(supplied.scripts, scriptName)) continue;
    notices.add('unsupported', TITLES.scripts, `entry ${entry}: ${scriptName}`, rows.find(source)?.place);
  }
}
