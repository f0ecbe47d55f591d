// Callers in plain JavaScript have no compiler, so their arguments are checked.
import * as z from 'zod';
import { InputError } from '../../core/base/errors.ts';
import { SEVERITIES } from '../../core/base/findings.ts';
import { ALL_RULES } from '../../core/review/judge.ts';
import { settingsSchema } from '../../core/scenario/settings.ts';
import { traceSettingsSchema } from '../../core/trace/options.ts';

const callback = z.custom((value) => typeof value === 'function', 'it must be a function');
const { seconds, seed, map, rules } = settingsSchema.shape;

export const pathSchema = z.string().min(1);
export const inputsSchema = z.array(z.string()).min(1);

export const importOptionsSchema = traceSettingsSchema.extend({
  output: pathSchema,
  inputs: z.array(pathSchema).optional(),
  skipBad: z.boolean().optional(),
  onProgress: callback.optional(),
});

const tolerance = z.number().min(0);
export const compareOptionsSchema = z
  .strictObject({
    within: tolerance,
    withinSeconds: tolerance,
    columns: z.record(z.string(), tolerance),
    onProgress: callback,
  })
  .partial();

export const loadOptionsSchema = z.strictObject({ password: z.string(), onProgress: callback }).partial();

const taskSchema = z
  .strictObject({
    file: z.string(),
    guid: z.int().optional(),
    entry: z.int().optional(),
    actor: z.string().optional(),
    with: z.record(z.string(), z.union([z.number(), z.string(), z.boolean()])).optional(),
  })
  .refine(
    ({ guid, entry, actor }) => [guid, entry, actor].filter((each) => each !== undefined).length === 1,
    'give one of guid, entry and actor',
  );

export const runOptionsSchema = z
  .strictObject({
    output: z.string(),
    seconds,
    seed,
    map,
    rules,
    tasks: z.array(taskSchema),
    scripts: z.record(z.string(), z.string()),
    onProgress: callback,
  })
  .partial();

const detectorSchema = z.object({
  rule: z
    .string()
    .min(1)
    .refine((rule) => !Object.hasOwn(ALL_RULES, rule), 'a built-in rule has that name'),
  severity: z.enum(SEVERITIES).optional(),
  look: callback,
});

export const checkOptionsSchema = z.strictObject({ detectors: z.array(detectorSchema).optional() });

export function checkArgument(name: string, value: unknown, schema: z.ZodType): void {
  const issue = schema.safeParse(value).error?.issues[0];
  if (issue) throw new InputError(`${[name, ...issue.path].join('.')} is wrong: ${issue.message}`);
}
