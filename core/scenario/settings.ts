import { z } from 'zod';
import { baseName } from '../base/text.ts';
import { interventionSchema, placeSchema, tickOfIntervention, WEEK_SECONDS } from './interventions.ts';

const seconds = z.number().min(0).max(WEEK_SECONDS);
const speed = z
  .number()
  .positive()
  .max(100_000)
  .describe("Units a second. The default is the template's walk.");

const priority = z
  .int()
  .describe('The highest runs, and a tie goes to the first listed. Below 0 never runs.');

export const taskSchema = z.discriminatedUnion('task', [
  z.strictObject({
    task: z.literal('wander'),
    priority: priority.default(1),
    wanderRadius: z
      .number()
      .min(0)
      .max(100_000)
      .default(10)
      .describe('The side of the square that goals lie in.'),
    wanderSpeed: speed.optional(),
    waitTime: seconds.default(2).describe('Seconds of rest after each walk.'),
  }),
  z.strictObject({
    task: z.literal('patrol'),
    priority: priority.default(1),
    points: z.array(placeSchema).min(1).describe('[x, y] or [x, y, z], visited in a loop.'),
    speed: speed.optional(),
    waitTime: seconds.default(0).describe('Seconds of rest at each point.'),
  }),
  z.strictObject({
    task: z.literal('wait'),
    priority: priority.default(2),
    duration: seconds.describe('Seconds to stand still.'),
    cooldownTime: seconds.optional().describe('Seconds until it bids again. Without this it runs once.'),
  }),
]);
export type TaskOptions = z.infer<typeof taskSchema>;

export const taskListSchema = z
  .strictObject({
    guid: z.int().positive().optional().describe('The creature that gets the tasks.'),
    entry: z.int().positive().optional().describe('Or every creature of this entry.'),
    run: z.array(taskSchema).min(1),
  })
  .refine(({ guid, entry }) => (guid === undefined) !== (entry === undefined), 'give either guid or entry');

const verdicts = z.record(z.string().regex(/^\d+$/), z.boolean()).default({});

/** Everything besides content and ground that decides a run. */
export const settingsSchema = z.object({
  map: z.int().min(0).describe('Needed only when the content spawns creatures on several maps.'),
  dungeon: z.boolean().describe('The default is true for every map but 0, 1, 530 and 571.'),
  seed: z.int().default(1),
  seconds: seconds.default(300).describe('How long to simulate.'),
  tickMs: z.int().min(1).max(1000).default(100),
  rules: z
    .enum(['documented', 'server'])
    .default('documented')
    .describe("Which to follow where CMaNGOS's documentation and its server disagree."),
  aiOrder: z
    .enum(['auto', 'vmangos', 'cmangos'])
    .default('auto')
    .describe(
      "How AIs are selected. auto is CMaNGOS's order for templates in its columns, else VMaNGOS's ten rules.",
    ),
  tasks: z
    .array(taskListSchema)
    .default([])
    .describe("Priority tasks, which replace a creature's own movement."),
  assume: z
    .strictObject({ conditions: verdicts, expressions: verdicts })
    .prefault({})
    .describe('By id, what to take for rows that no input defines. The default is true.'),
  interventions: z.array(interventionSchema).default([]).describe('What happens to the world, and when.'),
});
export type Settings = z.infer<typeof settingsSchema>;

const OPEN_WORLD_MAPS = [0, 1, 530, 571];

export function completeSettings(given: Partial<Settings> & { map: number }): Settings {
  return settingsSchema.parse({ ...given, dungeon: given.dungeon ?? !OPEN_WORLD_MAPS.includes(given.map) });
}

export const tickCountOf = (settings: Settings): number =>
  Math.round((settings.seconds * 1000) / settings.tickMs);

/** The overlays that the scenario applies, in the order that they take effect. */
export function groundChangesOf(settings: Settings): { tick: number; overlay: string }[] {
  return settings.interventions
    .flatMap((each) =>
      each.overlay
        ? { tick: tickOfIntervention(each, settings.tickMs), overlay: baseName(each.overlay) }
        : [],
    )
    .sort((a, b) => a.tick - b.tick);
}
