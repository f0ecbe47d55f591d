import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod';
import {
  type Checks,
  checksSchema,
  expectationSchema,
  silenceSchema,
  THRESHOLD_NAMES,
} from '../base/checks.ts';
import { InputError, messageOf } from '../base/errors.ts';
import { didYouMean } from '../base/text.ts';
import { heightOptionsSchema } from '../ground/heights/options.ts';
import { actorSchema, spellSchema } from './actors.ts';
import { interventionSchema } from './interventions.ts';
import { respelled, withoutTitle } from './respell.ts';
import { SEEDS_PATTERN } from './seeds.ts';
import { settingsSchema } from './settings.ts';
import { skirmishSchema, teamSchema } from './skirmish.ts';
import { TASK_NAMES, taskListSchema, taskSchema } from './tasks.ts';

export const scenarioSchema = z.strictObject({
  title: z.string().optional().describe("Shown in the window, in place of the file's name."),
  inputs: z
    .array(z.string())
    .default([])
    .describe('Files or folders, relative to this file, applied in order.'),
  heights: heightOptionsSchema.optional().describe('The scale of a height map among the inputs.'),
  ...settingsSchema.partial({ map: true, dungeon: true }).shape,
  ...checksSchema.shape,
  seeds: z
    .string()
    .regex(SEEDS_PATTERN, 'write seeds like "1-20" or "3,7,10-12"')
    .optional()
    .describe('What a sweep runs, such as "1-20".'),
});

type Path = PropertyKey[];

export interface Scenario {
  file: string;
  text: string;
  values: z.infer<typeof scenarioSchema>;
  /** The line of a value, such as `['tasks', 0, 'run', 1]`. */
  lineOf(path: Path): number;
}

const TOP_KEYS = Object.keys(scenarioSchema.shape);
const ALL_KEYS = [
  scenarioSchema,
  interventionSchema,
  expectationSchema,
  silenceSchema,
  actorSchema,
  spellSchema,
  skirmishSchema,
  teamSchema,
  taskListSchema,
  ...taskSchema.options,
]
  .flatMap(({ shape }) => Object.keys(shape))
  .concat(THRESHOLD_NAMES);

export const checksOf = ({ values }: Scenario): Checks => checksSchema.parse(values);

export function looksLikeScenario(text: string): boolean {
  return new RegExp(`^[{ \t]*"?(${TOP_KEYS.join('|')})"?:`, 'im').test(text);
}

/** YAML keeps a key such as a spell's id as a number. */
const asWritten = (path: Path): Path =>
  path.map((part) => (typeof part === 'string' && /^\d+$/.test(part) ? Number(part) : part));

/** Where the value at `path` starts, or failing that the nearest value around it. Map entries start at their key. */
function offsetOf(document: Document, path: Path): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent: unknown = document.getIn(asWritten(path.slice(0, -1)), true);
  const node: unknown = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

function explain(issue: z.core.$ZodIssue, given: unknown): { path: Path; reason: string } {
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    const hint = /^\d+$/.test(key)
      ? '. Inside { }, a comma ends a value, so write decimals with a point'
      : didYouMean(key, ALL_KEYS);
    return { path: [...issue.path, key], reason: `unknown key "${key}"${hint}` };
  }
  const name = issue.path.findLast((part) => typeof part === 'string') ?? 'the scenario';

  const options = issue.code === 'invalid_value' ? issue.values.map(String) : name === 'task' && TASK_NAMES;
  if (options) {
    const suggestion = typeof given === 'string' ? didYouMean(given, options) : '';
    return { path: issue.path, reason: `${name} must be one of ${options.join(', ')}${suggestion}` };
  }
  if (typeof given === 'string' && /^-?\d+,\d{3}$/.test(given))
    return {
      path: issue.path,
      reason: `${name} is ${given}, which could be a fraction or have a thousands separator. Write decimals with a point`,
    };
  const fault =
    given === undefined && issue.code === 'invalid_type' ? 'is missing' : `is wrong: ${issue.message}`;
  return { path: issue.path, reason: `${name} ${fault}` };
}

function readYaml(text: string, lineCounter: LineCounter, file: string): Document {
  try {
    return parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error' });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InputError('it is nested too deeply to read', { file, line: lineCounter.lineStarts.length });
  }
}

export function parseScenario(written: string, file: string): Scenario {
  const text = withoutTitle(written, TOP_KEYS);
  const lineCounter = new LineCounter();
  const document = readYaml(text, lineCounter, file);
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const [syntaxError] = document.errors;
  if (syntaxError) throw new InputError(syntaxError.message, { file, line: lineAt(syntaxError.pos[0]) });

  let given: unknown;
  try {
    given = document.toJS();
  } catch (error) {
    throw new InputError(messageOf(error), { file });
  }
  const lineOf = (path: Path): number => lineAt(offsetOf(document, path));
  const parsed = scenarioSchema.safeParse(given);
  if (parsed.success) return { file, text, values: parsed.data, lineOf };
  const { issues } = parsed.error;
  const mended = respelled(text, document, issues, ALL_KEYS);
  if (mended !== text) return parseScenario(mended, file);
  // A mistyped key also makes the intended one missing, and the typo is the more useful news.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const { path, reason } = explain(issue, document.getIn(asWritten(issue.path)));
  throw new InputError(reason, { file, line: lineOf(path) });
}
