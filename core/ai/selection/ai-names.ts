/** Every AI that selection can end on. `Script` stands for any C++ script. */
export const AI_NAMES = [
  'BasicAI',
  'CritterAI',
  'EventAI',
  'GroupAI',
  'GuardAI',
  'GuardEventAI',
  'GuardianAI',
  'NullAI',
  'PetAI',
  'PetEventAI',
  'PossessedAI',
  'Script',
  'TotemAI',
] as const;
export type AiName = (typeof AI_NAMES)[number];

export const NEVER_ATTACK: AiName[] = ['CritterAI', 'GroupAI', 'NullAI', 'PossessedAI', 'TotemAI'];
export const RUN_EVENTS: AiName[] = ['EventAI', 'GuardEventAI', 'GuardianAI', 'PetEventAI'];
