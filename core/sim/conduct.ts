import type { Template } from '../content/world/templates.ts';
import type { Conduct } from './unit-state.ts';
import type { World } from './world.ts';

const usual = ({ stance, unitFlags, melees, immobile, spellListId }: Template): Conduct => ({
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

const usualByTemplate = new WeakMap<Template, Conduct>();

/** Its template's, until something changes it. */
export function conductOf(world: World, entity: number): Readonly<Conduct> {
  const own = world.entities[entity].conduct;
  if (own) return own;
  const template = world.templateOf(entity);
  const shared = usualByTemplate.get(template) ?? usual(template);
  usualByTemplate.set(template, shared);
  return shared;
}

export const changeConduct = (world: World, entity: number): Conduct =>
  (world.entities[entity].conduct ??= usual(world.templateOf(entity)));

/** Whose AI selection and combat rules apply to it. */
export function coreOf(world: World, entity: number): 'cmangos' | 'vmangos' {
  const { aiOrder } = world.settings;
  if (aiOrder !== 'auto') return aiOrder;
  return world.templateOf(entity).dialect === 'cmangos' ? 'cmangos' : 'vmangos';
}
