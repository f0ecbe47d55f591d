import { type Command, InvalidArgumentError, Option } from 'commander';
import type * as z from 'zod';
import {
  COLOUR_MEANINGS,
  type HeightOptions,
  heightOptionsSchema,
  ORIENTATIONS,
  RAW_FORMATS,
} from '../../core/ground/heights/options.ts';
import { type Placement, placementSchema } from '../../core/ground/levels/placement.ts';
import type { GroundChoices } from '../ground/decode-ground.ts';
import { numberIn } from './options.ts';

export interface GroundFlags extends Omit<HeightOptions, 'origin' | 'unit'> {
  groundOrigin?: HeightOptions['origin'];
  groundUnit?: string;
  levelScale?: Placement['scale'];
  levelUp?: Placement['up'];
  levelMirror?: Placement['mirror'];
}

const numbersIn =
  <Value>(schema: z.ZodType<Value>, wanted: string) =>
  (text: string): Value => {
    const numbers = text.split(',').map((each) => Number(each.trim() || Number.NaN));
    const parsed = schema.safeParse(numbers.length === 1 ? numbers[0] : numbers);
    if (!parsed.success) throw new InvalidArgumentError(`It must be ${wanted}.`);
    return parsed.data;
  };

export function withGroundOptions(command: Command): Command {
  const { scale, up, mirror } = placementSchema.shape;
  const { spacing, heightRange, origin, rawWidth } = heightOptionsSchema.shape;
  return command
    .option(
      '--spacing <S[,S]>',
      "from one of a height map's samples to the next",
      numbersIn(spacing, 'one or two numbers above 0'),
    )
    .option(
      '--height-range <LOW,HIGH>',
      "the heights of its format's least and greatest value",
      numbersIn(heightRange, 'two numbers, such as 0,600'),
    )
    .option(
      '--ground-origin <A,B>',
      'where its sample with the least coordinates lies',
      numbersIn(origin, 'two numbers'),
    )
    .option('--ground-unit <name>', 'of its lengths, such as m')
    .addOption(new Option('--orientation <way>', 'which way its rows run').choices(ORIENTATIONS))
    .addOption(new Option('--colours <meaning>', "of a coloured picture's pixels").choices(COLOUR_MEANINGS))
    .option('--raw-width <N>', 'samples in a row of a RAW file', numberIn(rawWidth.unwrap()))
    .addOption(new Option('--raw-format <format>', 'of its samples').choices(RAW_FORMATS))
    .option('--level-scale <N>', "the world's units for each of a level's", numberIn(scale.unwrap()))
    .addOption(new Option('--level-up <axis>', "a level's vertical axis").choices(up.unwrap().options))
    .addOption(
      new Option('--level-mirror <axes>', "a level's axes that run the other way").choices(
        mirror.unwrap().options,
      ),
    );
}

export const placementOf = ({
  levelScale: scale,
  levelUp: up,
  levelMirror: mirror,
}: GroundFlags): Placement => ({ scale, up, mirror });

export function groundChoicesOf(flags: GroundFlags): GroundChoices {
  const {
    spacing,
    heightRange,
    groundOrigin: origin,
    groundUnit: unit,
    orientation,
    colours,
    rawWidth,
    rawFormat,
  } = flags;
  return {
    heights: { spacing, heightRange, origin, unit, orientation, colours, rawWidth, rawFormat },
    level: placementOf(flags),
  };
}
