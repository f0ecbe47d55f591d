import { z } from 'zod';

export const WEEK_SECONDS = 7 * 24 * 3600;
const guid = z.int().positive();
const coordinate = z.number().min(-1_000_000).max(1_000_000);
export const placeSchema = z.tuple([coordinate, coordinate, coordinate.optional()]);

/** Each action, with the keys that may go with it. */
const ACTIONS: Record<string, string[]> = {
  kill: [],
  despawn: [],
  respawn: [],
  teleport: ['to'],
  script: ['table', 'source'],
  worldstate: ['value'],
  gameEvent: ['running'],
  holiday: ['running'],
  overlay: [],
};

export const interventionSchema = z
  .strictObject({
    at: z.number().min(0).max(WEEK_SECONDS).describe('Seconds from the start.'),
    kill: guid.optional(),
    despawn: guid.optional(),
    respawn: guid.optional().describe('Spawns it now, whatever its timer says.'),
    teleport: guid.optional(),
    to: placeSchema.optional(),
    script: z.int().optional().describe('The id of a database script to start.'),
    table: z
      .string()
      .optional()
      .describe('Such as quest_start, when several tables have a script with that id.'),
    source: guid.optional().describe('The creature that runs the script.'),
    worldstate: z.int().optional(),
    value: z.int().optional().describe('The default is 1.'),
    gameEvent: z.int().positive().optional(),
    holiday: z.int().positive().optional(),
    running: z.boolean().optional().describe('The default is true.'),
    overlay: z.string().optional().describe('An overlay file to apply to the grid, relative to this file.'),
  })
  .superRefine((given, context) => {
    const keys = Object.keys(given).filter((key) => key !== 'at');
    const [action, second] = keys.filter((key) => key in ACTIONS);
    const stray = action && keys.find((key) => key !== action && !ACTIONS[action].includes(key));
    if (!action || second) context.addIssue(`give exactly one of ${Object.keys(ACTIONS).join(', ')}`);
    else if (stray) context.addIssue(`${stray} does not go with ${action}`);
    else if (action === 'teleport' && !given.to) context.addIssue('teleport needs "to: [x, y]"');
  });
export type Intervention = z.infer<typeof interventionSchema>;

export const tickOfIntervention = ({ at }: Intervention, tickMs: number): number =>
  Math.round((at * 1000) / tickMs);
