import { groupBy } from '../../../base/collections.ts';
import type { Candidate, Decision } from '../../../base/events.ts';
import type { Entity, RowRef } from '../../../base/ids.ts';
import type { GroupEntry } from '../../../content/world/groups.ts';
import type { SpawnWorld } from './state.ts';

export interface EntryChoice {
  /** 0 when there was none to choose. */
  entry: number;
  /** Absent when there was nothing to choose between. */
  decision?: Decision;
}

const QUESTION = 'Which entry spawns here?';

export function entryLabel(world: SpawnWorld, entity: Entity, entry: number): string {
  // Gameobjects have entries of their own, in the same range.
  const name = world.isCreature(entity) && world.definitions.templates.get(entry)?.name;
  return name ? `${name} (${entry})` : `Entry ${entry}`;
}

function decide<Option extends { entry: number; source: RowRef }>(
  world: SpawnWorld,
  entity: Entity,
  options: Option[],
  winner: Option | undefined,
  judge: (option: Option) => Pick<Candidate, 'verdict' | 'reason'>,
): EntryChoice {
  const candidates = options.map((option): Candidate => {
    const { verdict, reason } = judge(option);
    const { entry, source } = option;
    return {
      label: entryLabel(world, entity, entry),
      verdict: option === winner ? 'won' : verdict,
      reason,
      source,
    };
  });
  const decision = {
    question: QUESTION,
    winner: winner ? entryLabel(world, entity, winner.entry) : 'None',
    candidates,
  };
  return { entry: winner?.entry ?? 0, decision };
}

/** The entry that a spawn's own rows give it, if they give one. A group lets creature_spawn_entry beat `id`. */
export function chooseOwnEntry(world: SpawnWorld, entity: Entity, grouped: boolean): EntryChoice | undefined {
  const { entry, entryChoices } = world.spawnOf(entity);
  if (entryChoices.length === 0 || (entry > 0 && !grouped)) return entry === 0 ? undefined : { entry };
  const winner = world.randomOf(entity, 'entry').pick(entryChoices);
  return decide(world, entity, entryChoices, winner, () => ({
    verdict: 'lost',
    reason: `1 in ${entryChoices.length}`,
  }));
}

/** VMaNGOS's groups can limit how many of each entry their members take from their own lists. */
export function chooseLimitedEntry(world: SpawnWorld, entity: Entity): EntryChoice | undefined {
  const { id, entryChoices } = world.spawnOf(entity);
  const group = world.definitions.groupOf.get(id);
  if (!group?.entries.length || entryChoices.length === 0) return undefined;
  const living = group.members
    .map((member) => world.entityOf(member.id))
    .filter((each) => world.columns.alive[each]);
  const counts = new Map(
    [...groupBy(living, (each) => world.columns.entry[each])].map(([entry, all]) => [entry, all.length]),
  );
  const options = entryChoices.map(
    (choice) =>
      group.entries.find(({ entry }) => entry === choice.entry) ?? {
        ...choice,
        minCount: 0,
        maxCount: 0,
        chance: 0,
      },
  );
  const limited = chooseGroupEntry(world, entity, options, counts);
  return limited.entry === 0 ? undefined : limited;
}

/** `counts` holds how many of each entry the group has already. */
export function chooseGroupEntry(
  world: SpawnWorld,
  entity: Entity,
  entries: GroupEntry[],
  counts: ReadonlyMap<number, number>,
): EntryChoice {
  const random = world.randomOf(entity, 'entry');
  const countOf = ({ entry }: GroupEntry): number => counts.get(entry) ?? 0;

  const short = entries.filter((option) => countOf(option) < option.minCount);
  if (short.length > 0) {
    return decide(world, entity, entries, random.pick(short), (option) =>
      short.includes(option)
        ? {
            verdict: 'lost',
            reason: `has ${countOf(option)} of its MinCount ${option.minCount}; 1 in ${short.length}`,
          }
        : { verdict: 'blocked', reason: 'other entries are below their MinCount' },
    );
  }

  const open = entries.filter((option) => option.maxCount === 0 || countOf(option) < option.maxCount);
  const chanced = open.filter(({ chance }) => chance > 0);
  const roll = chanced.length > 0 ? random.integer(1, 100) : 0;
  let total = 0;
  const ranges = new Map(chanced.map((option) => [option, [total + 1, (total += option.chance)]]));
  const rolled = chanced.find((option) => roll <= (ranges.get(option)?.[1] ?? 0));
  const unchanced = open.filter(({ chance }) => chance <= 0);
  const winner = rolled ?? (unchanced.length > 0 ? random.pick(unchanced) : undefined);
  return decide(world, entity, entries, winner, (option) => {
    const range = ranges.get(option);
    if (range) return { verdict: 'lost', reason: `rolled ${roll}; needs ${range.join(' to ')}` };
    if (!open.includes(option))
      return { verdict: 'blocked', reason: `at its MaxCount of ${option.maxCount}` };
    if (rolled) return { verdict: 'untried', reason: 'entries with a Chance go first' };
    return { verdict: 'lost', reason: `1 in ${unchanced.length} of the entries without a Chance` };
  });
}
