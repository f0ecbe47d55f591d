import { type Entity, groupId } from '../../base/ids.ts';
import { distance } from '../../math/geometry.ts';
import type { Moment } from '../moments.ts';
import type { Detector, DetectorContext, DetectorSet } from './detector.ts';
import { causeWithin, evading, fighting, forSeconds, labelled, living, Streaks, valuesOf } from './signs.ts';

/** Ways into a fight that say nothing of how far a fight spreads. */
const ON_PURPOSE = /^(pull|script|attacked|owner)$/;
const NEVER_FIGHT = /^(NullAI|NullCreatureAI|CritterAI|TotemAI|PossessedAI)$/;

function aggroLeaks(context: DetectorContext): Detector {
  function judge(moment: Moment, entity: Entity, enemy: number): void {
    const { frame, events } = moment;
    const [subject, caller] = [context.idOf(entity), frame.number('pulledBy', entity, -1)];
    const away = distance(frame.position(entity), frame.position(enemy));
    const group = context.lookup.groupOfEntity(entity);
    const [limit, reason] = [context.limit('aggroDistance'), frame.label('aggroReason', entity)];
    if (away <= limit || ON_PURPOSE.test(reason)) return;
    const isCalled = caller >= 0 && caller !== enemy;
    // A pack that keeps together is pulled from wherever its nearest member is.
    const isByPack = isCalled && group && group === context.lookup.groupOfEntity(caller);
    if (isByPack && distance(frame.position(entity), frame.position(caller)) <= limit) return;
    const event = events.find((each) => each.type === 'aggro' && each.subject === subject);
    const source = event && (event.source ?? causeWithin(moment, event)?.source);
    const through = isCalled ? `, through ${context.mention(caller)} (${reason})` : '';
    const says = `enters a fight with ${context.mention(enemy)} from ${context.length(away)} away${through}`;
    context.report(frame, {
      rule: 'aggro-leak',
      subjects: [entity, enemy],
      key: source,
      measured: away,
      limit: 'aggroDistance',
      source,
      says,
    });
  }

  return {
    columns: ['x', 'y', 'z', 'state', 'combat', 'target', 'pulledBy', 'aggroReason', 'team'],
    look(moment) {
      const { frame, before } = moment;
      const targets = valuesOf(frame, 'target');
      const formerTargets = valuesOf(before, 'target');
      const teams = valuesOf(frame, 'team');
      // Ticks on which a column does not change share it.
      if (targets === formerTargets) return;
      const fought = fighting(before);
      for (let entity = 0; entity < targets.length; entity++) {
        if (targets[entity] < 0 || formerTargets[entity] !== -1 || fought(entity) || frame.isNewcomer(entity))
          continue;
        // Players and the units of a skirmish choose their fights.
        const chooses = context.lookup.players.includes(entity) || (context.isSimulated && teams[entity] > 0);
        if (!chooses && frame.isPresent(targets[entity])) judge(moment, entity, targets[entity]);
      }
    },
  };
}

function hasAny(targets: Int32Array): boolean {
  for (let entity = 0; entity < targets.length; entity++) if (targets[entity] >= 0) return true;
  return false;
}

function splitPulls(context: DetectorContext): Detector {
  const split = new Streaks(context, 'togetherSeconds');
  return {
    columns: ['state', 'alive', 'combat', 'target', 'slot', 'ai'],
    look({ frame }) {
      if (!context.isSample(frame)) return;
      const isAlive = living(frame);
      const fights = fighting(frame);
      const evades = evading(frame);
      const abstains = labelled(frame, 'ai', NEVER_FIGHT);
      const [slots, targets] = [valuesOf(frame, 'slot'), valuesOf(frame, 'target')];
      const isAnyoneFighting = hasAny(targets);
      context.lookup.catalogue.groups.forEach(({ id, aggroTogether }, index) => {
        if (!isAnyoneFighting) return void split.note(index, frame.tick, false);
        const isInPack = (entity: Entity): boolean =>
          isAlive(entity) && !abstains(entity) && (aggroTogether || !(slots[entity] < 0));
        const members = context.lookup.membersOf(id);
        const fighter = members.find((entity) => targets[entity] >= 0 && fights(entity) && isInPack(entity));
        if (fighter === undefined) return void split.note(index, frame.tick, false);
        const idle = members.filter((entity) => isInPack(entity) && !fights(entity) && !evades(entity));
        const facts = split.note(index, frame.tick, idle.length > 0);
        if (!facts) return;
        const hint = aggroTogether === false ? '. Its flags do not say to aggro together' : '';
        const says = `leaves ${context.mention(fighter)} to fight, while ${idle.length} of it stay out ${forSeconds(facts.measured)}${hint}`;
        context.report(frame, {
          rule: 'split-pull',
          subjects: [groupId(id), fighter, ...idle],
          says,
          ...facts,
        });
      });
    },
  };
}

export const AGGRO: DetectorSet = {
  detectors: [aggroLeaks, splitPulls],
  rules: {
    'aggro-leak': [
      'warning',
      'A fight draws it in from far away',
      'One pull brings a pack from afar. Check the link or the call that the finding cites.',
    ],
    'split-pull': [
      'warning',
      'Part of a pack fights, and the rest does not',
      'Players can take it apart one at a time. Give the group flag 1, or the links flags 1 and 2.',
    ],
  },
};
