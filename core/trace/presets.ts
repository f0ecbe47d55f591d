import { type Space, unitsPerYardOf } from '../base/space.ts';
import { PI } from '../math/trig.ts';
import { PRESETS, type TraceSettings } from './options.ts';

type Preset = (typeof PRESETS)[number];

/** The settings that each engine stands for. */
const DEFAULTS: Record<Preset, TraceSettings> = {
  unity: { up: 'y', handedness: 'left', angles: 'degrees', unit: 'm' },
  godot: { up: 'y', handedness: 'right', angles: 'radians', unit: 'm' },
  unreal: { up: 'z', handedness: 'left', angles: 'degrees', unit: 'cm' },
};

/** Where a heading of 0 points, and whether it then turns from Spoor's y towards x. */
const COMPASSES: Record<Preset, { zero: number; reversed: boolean; north: Space['north'] }> = {
  unity: { zero: PI / 2, reversed: true, north: 'y' },
  godot: { zero: -PI / 2, reversed: true, north: 'y' },
  unreal: { zero: 0, reversed: false, north: 'x' },
};

/** What the settings leave open is taken from the ground, if there is any. */
export function traceSpace(settings: TraceSettings, ground?: Space): Space {
  const preset = settings.preset && { ...DEFAULTS[settings.preset], ...COMPASSES[settings.preset] };
  const { up = preset?.up ?? 'z', handedness = preset?.handedness, angles = preset?.angles } = settings;
  const unit = settings.unit ?? preset?.unit ?? ground?.unit ?? 'units';
  const { zero = 0, reversed = false } = preset && preset.up === up ? preset : {};
  const degrees = angles === 'degrees';
  return {
    axes: up === 'y' ? ['x', 'z', 'y'] : ['x', 'y', 'z'],
    unit,
    unitsPerYard: settings.unitsPerYard ?? unitsPerYardOf(unit),
    north: preset?.north ?? ground?.north ?? 'y',
    // Swapping y and z changes the hand.
    mirrored: handedness ? (handedness === 'left') !== (up === 'y') : ground?.mirrored,
    heading: degrees || reversed ? { degrees, zero, reversed } : undefined,
  };
}

/** Settings under which an export reads back in the same space. */
export function settingsOfSpace(space: Space): TraceSettings {
  const { axes, unit, unitsPerYard, mirrored = false, heading, north } = space;
  const up = axes[2] === 'y' ? 'y' : 'z';
  const preset = PRESETS.find((name) => {
    const compass = COMPASSES[name];
    return DEFAULTS[name].up === up && compass.north === north && compass.zero === heading?.zero;
  });
  const handedness = mirrored === (up === 'y') ? 'right' : 'left';
  return { preset, up, handedness, angles: heading?.degrees ? 'degrees' : 'radians', unit, unitsPerYard };
}

/** Small units get a coarser step, so that they reach about as far. */
export const positionQuantum = ({ unitsPerYard = 1 }: Space): number =>
  unitsPerYard > 10 ? 1 / 32 : 1 / 1024;

/** Whole degrees, and each engine's zero, are stored exactly. */
export const headingQuantum = ({ heading }: Space): number => (heading ? PI / 180 / 500 : 1 / 16_384);
