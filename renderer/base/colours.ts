import { rgbOf } from '../../core/ground/layers/colours.ts';
import { Hasher } from '../../core/math/hash.ts';

/** A state has the same colour in every view. Warm colours are for fights. A test keeps them apart for colour-blind eyes. */
const STATE_COLOURS = new Map(
  Object.entries({
    absent: '#4a505a',
    idle: '#a6b2b9',
    wander: '#77dfa1',
    patrol: '#4a92fb',
    follow: '#b8f0ff',
    wait: '#e0a5ff',
    'catch-up': '#fdffbf',
    dead: '#6b4659',
    object: '#8c7b55',
    chase: '#ffa52a',
    attack: '#d52014',
    cast: '#e252be',
    flee: '#ffe110',
    stunned: '#8d7074',
    evade: '#809d4f',
    move: '#4a92fb',
    build: '#77dfa1',
    reclaim: '#fdffbf',
    unfinished: '#6b7480',
    walk: '#4a92fb',
    run: '#77dfa1',
    fight: '#d52014',
    unseen: '#2c333d',
    fighting: '#d52014',
    evading: '#809d4f',
    running: '#4a92fb',
    success: '#77dfa1',
    failure: '#d52014',
  }),
);
const TEAM_COLOURS = ['#3986c7', '#f4725f', '#aeffb1', '#edc824', '#bc9cff', '#66dccf'];
/** Teams count from 1. */
export const teamColour = (team: number): string =>
  TEAM_COLOURS[(team - 1) % TEAM_COLOURS.length] ?? TEAM_COLOURS[0];
export const OTHER_COLOURS = ['#d0789c', '#cbe460', '#73dbea', '#cdb080', '#8f9af9', '#f2f2f2'];

/** A trace's own states take the other colours in turn, and then each the one that is least like all so far. */
const ownColours = new Map<string, string>();

export const forgetStates = (): void => ownColours.clear();

export function meetStates(states: readonly string[]): void {
  for (const state of states)
    if (
      state !== '' &&
      !STATE_COLOURS.has(state) &&
      !ownColours.has(state) &&
      ownColours.size < SPARE_COLOURS.length
    )
      ownColours.set(
        state,
        OTHER_COLOURS[ownColours.size] ??
          leastLike([...ownColours.values(), ...states.flatMap((each) => STATE_COLOURS.get(each) ?? [])]),
      );
}

const LEVELS = ['30', '70', 'b0', 'f0'];
/** All are bright enough for the world's dark ground. */
const SPARE_COLOURS = LEVELS.flatMap((red) =>
  LEVELS.flatMap((green) => LEVELS.map((blue) => `#${red}${green}${blue}`)),
).filter((colour) => /[bf]/.test(colour));

function leastLike(taken: string[]): string {
  const gap = (a: string, b: string): number =>
    Math.hypot(...rgbOf(a).map((value, i) => (value - rgbOf(b)[i]) * [1.4, 2, 1][i]));
  const clearance = (colour: string): number => Math.min(...taken.map((other) => gap(colour, other)));
  return SPARE_COLOURS.reduce((best, each) => (clearance(each) > clearance(best) ? each : best));
}

export function stateColour(state: string): string {
  return (
    STATE_COLOURS.get(state) ??
    ownColours.get(state) ??
    OTHER_COLOURS[(new Hasher().text(state).state[1] >>> 0) % OTHER_COLOURS.length]
  );
}

/** For the world, which is dark in both themes, as 3D views are. Canvases cannot use the style sheet's variables. */
export const INK = {
  world: '#101216',
  panel: '#1a1d22',
  line: '#2b3038',
  text: '#dde2e8',
  dim: '#939ca8',
  faint: '#5c6572',
  selection: '#ffffff',
  selectedRow: '#25344a',
  path: '#7fa8dc',
  aggro: '#ffc46b',
  leash: '#c9e37a',
  health: '#5fd0a0',
  ghost: '#f6c8ff',
  patched: '#ffd75e',
  bookmark: '#5fd0a0',
  match: '#7db7ff',
  error: '#ff8a80',
  warning: '#f0b35a',
  note: '#939ca8',
};
const PANEL_INKS = {
  dark: { ...INK, series: OTHER_COLOURS },
  light: {
    ...INK,
    world: '#e6e9ed',
    panel: '#ffffff',
    line: '#d5dae0',
    text: '#1c2128',
    dim: '#4f5965',
    faint: '#98a1ac',
    selection: '#000000',
    selectedRow: '#d9e8fc',
    path: '#1f63b8',
    bookmark: '#137a55',
    match: '#2f7fe0',
    error: '#b42318',
    warning: '#c77700',
    note: '#4f5965',
    series: ['#b3367a', '#4f7a00', '#00797a', '#8a5a00', '#4a52d6', '#3b424c'],
  },
};

/** For canvases within panels. It changes with the theme. */
export const PANEL_INK = { ...PANEL_INKS.dark };
export const setPanelInk = (theme: keyof typeof PANEL_INKS): void =>
  void Object.assign(PANEL_INK, PANEL_INKS[theme]);

/** Over a level: where an agent can walk, and the floors that it could stand on and cannot get to. */
export const WALKING_COLOURS = { Walkable: '#1d6470', 'Cut off': '#a8661e' };

export const CANVAS_FONT = '11px "Inter Variable", system-ui, sans-serif';

/** Red, green, blue and opacity, from 0 to 1. */
export type Rgba = readonly [number, number, number, number];

export function rgba(hex: string, opacity = 1): Rgba {
  const [red, green, blue] = rgbOf(hex);
  return [red / 255, green / 255, blue / 255, opacity];
}

export const HEAT_RAMP = ['#7a1f8f', '#e8453c', '#ffa41b', '#fffbb0'];
