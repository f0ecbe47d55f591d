import { type Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import type { Spot } from '../../core/ground/survey.ts';
import type { Runtime } from '../../core/run/setup.ts';
import { parseScenario } from '../../core/scenario/scenario.ts';
import { type Settings, settingsSchema } from '../../core/scenario/settings.ts';
import { loadCode } from '../code/load-code.ts';
import { readLua } from '../code/load-lua.ts';
import { readText } from '../files/input-file.ts';

export type RunOptions = Partial<Pick<Settings, 'seconds' | 'seed' | 'map' | 'rules'>>;

/** Parses an option's text as a number that fits the schema. */
export function numberIn(schema: z.ZodType<number>): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;
    throw new InvalidArgumentError(
      Number.isNaN(value) ? 'It is not a number.' : `${parsed.error.issues[0].message}.`,
    );
  };
}

/** `A,B` are the two horizontal coordinates. A third number is a height, which picks a floor. */
export function spot(text: string): Spot {
  const numbers = text.split(',').map((part) => (part.trim() === '' ? Number.NaN : Number(part)));
  if (numbers.length < 2 || numbers.length > 3 || !numbers.every(Number.isFinite)) {
    throw new InvalidArgumentError('It must be two numbers, such as -120.5,48, and perhaps a height.');
  }
  const [x, y, height] = numbers;
  return { x, y, z: height };
}

export function withRunOptions(command: Command): Command {
  const { seconds, seed, map, rules } = settingsSchema.shape;
  return command
    .option('--seconds <S>', 'how long to simulate (default: 300)', numberIn(seconds))
    .option('--seed <N>', 'the seed of every roll (default: 1)', numberIn(seed))
    .option('--map <M>', 'the map, when the content has several', numberIn(map))
    .addOption(
      new Option('--rules <R>', 'whom to follow where they disagree').choices(rules.unwrap().options),
    );
}

/** Only the options that were given, so that the rest fall to the scenario. */
export function overridesOf({ seconds, seed, map, rules }: RunOptions): RunOptions {
  return Object.fromEntries(
    Object.entries({ seconds, seed, map, rules }).filter(([, value]) => value !== undefined),
  );
}

export const wholeNumber = (max = Number.MAX_SAFE_INTEGER): ((text: string) => number) =>
  numberIn(z.int().min(0).max(max));

export interface CodeOptions {
  code?: string;
}

export const withCodeOption = (command: Command): Command =>
  command.option(
    '--code <scenario>',
    'the scenario whose JavaScript the run used, which a recording never holds',
  );

export const runtimeFor = ({ code }: CodeOptions): Runtime => ({
  readLua,
  code: code === undefined ? undefined : loadCode(parseScenario(readText(code), code)),
});
