import * as z from 'zod';
import { amount, id, length, place, seconds, speed, who } from './values.ts';

const priority = z
  .int()
  .describe('The highest runs, and a tie goes to the first listed. Below 0 never runs.');
const walk = speed.optional().describe("Units a second. The default is the template's walk.");
const run = speed.optional().describe("Units a second. The default is the template's run.");
const damage = amount.optional().describe("The default is the template's melee damage.");

const task = <Name extends string, Shape extends z.ZodRawShape>(name: Name, bid: number, shape: Shape) =>
  z.strictObject({ task: z.literal(name), priority: priority.default(bid), ...shape });

/** A task that bids while its target is in range and its cooldown is over, and bids more while it runs. */
const readied = (activePriority: number, maxRange: number) => ({
  activePriority: priority.default(activePriority),
  activationMinRange: length.default(0),
  activationMaxRange: length.default(maxRange),
  cooldownTime: seconds.default(5).describe('Seconds from its last stop, interruptions included.'),
});

export const taskSchema = z.discriminatedUnion('task', [
  task('wander', 1, {
    wanderRadius: length.default(10).describe('The side of the square that goals lie in.'),
    wanderSpeed: walk,
    waitTime: seconds.default(2).describe('Seconds of rest after each walk.'),
  }),
  task('patrol', 1, {
    points: z.array(place).min(1).describe('[x, y] or [x, y, z], visited in a loop.'),
    speed: walk,
    waitTime: seconds.default(0).describe('Seconds of rest at each point.'),
  }),
  task('wait', 2, {
    duration: seconds.describe('Seconds to stand still.'),
    cooldownTime: seconds.optional().describe('Seconds until it bids again. Without this it runs once.'),
  }),
  task('straightWander', 1, { wanderSpeed: walk }),
  task('follow', 1, {
    followRadius: length.default(6).describe('The side of the square around its target that goals lie in.'),
    followSpeed: run,
    waitTime: seconds.default(1),
  }),
  task('chase', 4, {
    viewDistance: length.default(18).describe('It starts nearer than this.'),
    chaseDistance: length.default(25).describe('It gives up beyond this.'),
    chaseSpeed: run,
    maxTime: seconds.default(0).describe('Seconds after which it stops. 0 is no limit.'),
  }),
  z.strictObject({
    task: z.literal('shoot'),
    priority: priority.optional().describe('The default is 5, or 6 with spread.'),
    ...readied(9, 30),
    attackNum: z.int().min(1).max(1000).default(1),
    interval: seconds.default(0.5).describe('Seconds between shots.'),
    spread: z.boolean().default(false).describe('Each shot hits every enemy in a 60° fan.'),
    damage,
  }),
  task('areaAttack', 6, {
    ...readied(10, 8),
    preparationTime: seconds.default(1),
    radius: length.default(8),
    damage,
  }),
  task('jump', 7, {
    ...readied(10, 15),
    jumpDuration: seconds.positive().default(1),
    waitTime: seconds.default(1),
    damage,
  }),
  task('charge', 8, {
    ...readied(10, 20),
    chaseSpeed: run,
    distanceMultiplier: length.default(1),
    waitTime: seconds.default(1),
    damage,
  }),
  task('runAway', 9, {
    ...readied(10, 15),
    activationHealth: z
      .number()
      .min(0)
      .max(1)
      .default(0.3)
      .describe('It bids at this share of its health, or less.'),
    stopDistance: length.default(25),
    runSpeed: run,
    maxRunTime: seconds.default(5),
  }),
  task('bulletStorm', 15, {
    duration: seconds.default(10),
    centre: place.optional().describe('The default is its spawn point.'),
    speed: run,
    damage,
  }),
  z.strictObject({
    task: z.literal('custom'),
    file: z
      .string()
      .describe('JavaScript that defines getPriority, start, update and stop, relative to this file.'),
    with: z
      .record(z.string(), z.union([z.number(), z.string(), z.boolean()]))
      .default({})
      .describe('Given to it as me.options.'),
  }),
]);
export type TaskOptions = z.infer<typeof taskSchema>;
export type OptionsOf<Name extends TaskOptions['task']> = Extract<TaskOptions, { task: Name }>;
export const TASK_NAMES = taskSchema.options.map(({ shape }) => shape.task.value);

export const taskListSchema = z
  .strictObject({
    guid: id.optional().describe('The creature that gets the tasks.'),
    entry: id.optional().describe('Or every creature of this entry.'),
    actor: z.string().optional().describe('Or this actor.'),
    target: who.optional().describe('Whom the tasks are about. The default is the nearest enemy.'),
    run: z.array(taskSchema).min(1),
  })
  .refine(
    ({ guid, entry, actor }) => [guid, entry, actor].filter((each) => each !== undefined).length === 1,
    'give one of guid, entry and actor',
  );
