// What follows from a template and the settings. Fighters ask for it many times a tick, so it is worked out once.
import type { Template } from '../content/world/templates.ts';
import type { Settings } from '../scenario/settings.ts';
import type { Conduct } from './unit-state.ts';

export interface Profile {
  template: Template;
  /** Until something changes it. */
  conduct: Readonly<Conduct>;
  /** Whose AI selection and combat rules apply. */
  core: 'cmangos' | 'vmangos';
}

export const usualConduct = ({ stance, unitFlags, melees, immobile, spellListId }: Template): Conduct => ({
  stance,
  unitFlags,
  melees,
  chases: true,
  follows: true,
  rooted: immobile,
  stays: false,
  detached: false,
  healthFloor: 0,
  rangedMode: 0,
  rangedDistance: 0,
  spellList: spellListId,
  home: null,
  respawnSeconds: null,
  temporary: [],
  marks: {},
});

export function profileFor(template: Template, { aiOrder }: Settings): Profile {
  const own = template.dialect === 'cmangos' ? 'cmangos' : 'vmangos';
  return { template, conduct: usualConduct(template), core: aiOrder === 'auto' ? own : aiOrder };
}
