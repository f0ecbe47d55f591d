import { AI_NAMES } from '../ai/selection/ai-names.ts';
import { type ColumnInfo, NEVER } from '../base/columns.ts';
import { TASK_NAMES } from '../scenario/tasks.ts';

/** What a creature is doing, in a word. */
export const STATES = [
  'absent',
  'idle',
  'wander',
  'patrol',
  'wait',
  'follow',
  'catch-up',
  'dead',
  'object',
  'chase',
  'attack',
  'cast',
  'flee',
  'stunned',
  'evade',
  'move',
  'build',
  'reclaim',
  'unfinished',
  // A team or a group, which has no body.
  '',
] as const;
export type State = (typeof STATES)[number];
const STATE_INDEXES = new Map(STATES.map((state, index) => [state, index]));
export const stateIndex = (state: State): number => STATE_INDEXES.get(state) ?? -1;

export const TASK_LABELS = ['', ...TASK_NAMES];

export const GROUP_TASKS = ['', 'Build', 'AssistBuild', 'Attack', 'AssistAttack'];

export const COMBAT = { none: 0, fighting: 1, evading: 2 };
export const CONTROL = { none: 0, charmed: 1, possessed: 2 };

/** How a fight reached a creature. */
export const AGGRO_REASONS = [
  '',
  'proximity',
  'attacked',
  'help',
  'group',
  'link',
  'owner',
  'script',
  'pull',
] as const;
export type AggroReason = (typeof AGGRO_REASONS)[number];

/**
 * The per-entity numbers of the simulation. A column added here is in every snapshot and state hash.
 * Sizes are rounded up so that byte columns can be hashed and compared as words.
 */
export function createColumns(entities: number) {
  const size = Math.ceil(entities / 8) * 8;
  return {
    x: new Float64Array(size),
    y: new Float64Array(size),
    z: new Float64Array(size),
    heading: new Float64Array(size),
    state: new Uint8Array(size),
    alive: new Uint8Array(size),
    /** How many times it has spawned. */
    generation: new Int32Array(size),
    /** When it may next spawn. Never while it is alive, or waits for something other than time. */
    respawnAt: new Int32Array(size).fill(NEVER),
    despawnAt: new Int32Array(size).fill(NEVER),
    entry: new Int32Array(size),
    ai: new Uint8Array(size),
    /** The AI that really drives it: a C++ script's stand-in, or else the same. */
    driver: new Uint8Array(size),
    /** When its AI next has something to do. */
    thinkAt: new Int32Array(size).fill(NEVER),
    /** Until then its AI would come to nothing new, unless it is stirred. */
    steadyUntil: new Int32Array(size),
    /** When its EventAI rows are next polled. */
    pollAt: new Int32Array(size).fill(NEVER),
    phase: new Uint8Array(size),
    owner: new Int32Array(size).fill(-1),
    control: new Uint8Array(size),
    task: new Uint8Array(size),
    hasTasks: new Uint8Array(size),

    moving: new Uint8Array(size),
    running: new Uint8Array(size),
    flying: new Uint8Array(size),
    /** Both ends of the current leg are on the surface, so it keeps to the surface between them. */
    hugsSurface: new Uint8Array(size),
    speed: new Float64Array(size),
    /** The unit vector of the current leg, and the distance that is left of it. */
    directionX: new Float64Array(size),
    directionY: new Float64Array(size),
    directionZ: new Float64Array(size),
    legLeft: new Float64Array(size),
    /** Where the end of the current leg is in its route. */
    legEnd: new Int32Array(size),
    /** When its movement next has something to decide. Until then it costs one comparison a tick. */
    wakeAt: new Int32Array(size).fill(NEVER),
    path: new Int32Array(size).fill(-1),
    waypoint: new Int32Array(size),

    slot: new Int32Array(size).fill(-1),
    leader: new Int32Array(size).fill(-1),
    slotAngle: new Float64Array(size),
    slotDistance: new Float64Array(size),

    level: new Int32Array(size),
    hitPoints: new Float64Array(size),
    maxHitPoints: new Float64Array(size),
    /** Shares, from 0 to 1. */
    health: new Float64Array(size),
    mana: new Float64Array(size),
    faction: new Int32Array(size),
    /** It starts no fight before this tick. */
    noticesFrom: new Int32Array(size),
    combat: new Uint8Array(size),
    /** A fight or an evade has taken over from its movement, which is kept for afterwards. */
    steered: new Uint8Array(size),
    target: new Int32Array(size).fill(-1),

    // These are only for showing.
    aggroRadius: new Float64Array(size),
    leashRadius: new Float64Array(size),
    leashX: new Float64Array(size),
    leashY: new Float64Array(size),
    pulledBy: new Int32Array(size).fill(-1),
    aggroReason: new Uint8Array(size),
    /** From 1. */
    team: new Uint8Array(size),
    squad: new Int32Array(size).fill(-1),
    emergency: new Int32Array(size),
    reactive: new Int32Array(size),
    proactive: new Int32Array(size),
    groupTask: new Uint8Array(size),
    taskX: new Float64Array(size),
    taskY: new Float64Array(size),
    coverRange: new Float64Array(size),
    coverDamage: new Float64Array(size),
    metal: new Float64Array(size),
    metalIncome: new Float64Array(size),
    metalUsage: new Float64Array(size),
    energy: new Float64Array(size),
    energyIncome: new Float64Array(size),
    energyUsage: new Float64Array(size),
  };
}

export type Columns = ReturnType<typeof createColumns>;
export type ColumnName = keyof Columns;

/** Replaces the arrays within `columns`, so nobody may hold one across this. */
export function growColumns(columns: Columns, entities: number): void {
  if (entities <= columns.x.length) return;
  const larger = createColumns(entities);
  for (const name of Object.keys(larger) as ColumnName[]) larger[name].set(columns[name]);
  Object.assign(columns, larger);
}

/** The first entity from `from` on whose time has come, or -1. Rows past the last entity must hold `NEVER`. */
export function nextDue(times: Int32Array, tick: number, from = 0): number {
  let entity = from;
  // Few are ever due, so four are passed over at a time. A difference is negative for one that is.
  const next = tick + 1;
  for (const last = times.length - 4; entity <= last; entity += 4)
    if (
      ((times[entity] - next) |
        (times[entity + 1] - next) |
        (times[entity + 2] - next) |
        (times[entity + 3] - next)) <
      0
    )
      break;
  for (; entity < times.length; entity++) if (times[entity] <= tick) return entity;
  return -1;
}

/** Hashed at every tick. The others change only with an event or a roll, which are hashed as they happen. */
export const HOT_COLUMNS: ColumnName[] = ['x', 'y', 'z', 'heading', 'state', 'moving'];

const DISTANCE_QUANTUM = 1 / 256;
const ANGLE_QUANTUM = 1 / 1024;
const position = { type: 'number', quantum: DISTANCE_QUANTUM, smooth: true } as const;
const angle = { type: 'number', quantum: ANGLE_QUANTUM, unit: 'rad' } as const;
const share = { type: 'number', quantum: 1 / 1024 } as const;
const length = { type: 'number', quantum: DISTANCE_QUANTUM } as const;
const whole = { type: 'number', quantum: 1 } as const;

export type RecordedColumn = ColumnInfo & { name: ColumnName };

export const RECORDED_COLUMNS: RecordedColumn[] = [
  { name: 'x', ...position },
  { name: 'y', ...position },
  { name: 'z', ...position },
  { name: 'heading', ...angle },
  { name: 'state', type: 'label', quantum: 1, labels: [...STATES] },
  { name: 'alive', type: 'flag', quantum: 1 },
  { name: 'moving', type: 'flag', quantum: 1 },
  { name: 'flying', type: 'flag', quantum: 1 },
  { name: 'generation', ...whole },
  { name: 'respawnAt', ...whole, unit: 'tick' },
  { name: 'entry', ...whole },
  { name: 'ai', type: 'label', quantum: 1, labels: ['', ...AI_NAMES] },
  { name: 'task', type: 'label', quantum: 1, labels: TASK_LABELS },
  { name: 'path', type: 'path', quantum: 1 },
  { name: 'waypoint', ...whole },
  { name: 'slot', ...whole },
  { name: 'leader', type: 'entity', quantum: 1 },
  { name: 'slotAngle', ...angle },
  { name: 'slotDistance', ...length },
  { name: 'level', ...whole },
  { name: 'health', ...share },
  { name: 'mana', ...share },
  { name: 'phase', ...whole },
  { name: 'owner', type: 'entity', quantum: 1 },
  { name: 'combat', type: 'label', quantum: 1, labels: ['', 'fighting', 'evading'] },
  { name: 'target', type: 'entity', quantum: 1 },
  { name: 'aggroRadius', ...length },
  { name: 'leashRadius', ...length },
  { name: 'leashX', ...length },
  { name: 'leashY', ...length },
  { name: 'pulledBy', type: 'entity', quantum: 1 },
  { name: 'aggroReason', type: 'label', quantum: 1, labels: [...AGGRO_REASONS] },
];

/** Recorded as well, in a skirmish. */
export function skirmishColumns(teams: string[], modules: string[]): RecordedColumn[] {
  const label = (name: ColumnName, labels: string[]): RecordedColumn => ({
    name,
    type: 'label',
    quantum: 1,
    labels,
  });
  const turns = ['', ...modules.flatMap((name) => [name, `${name}, suspended`])];
  const amounts = [
    'taskX',
    'taskY',
    'coverRange',
    'coverDamage',
    'metal',
    'metalIncome',
    'metalUsage',
    'energy',
    'energyIncome',
    'energyUsage',
  ] as const;
  return [
    label('team', ['', ...teams]),
    { name: 'squad', type: 'entity', quantum: 1 },
    label('emergency', turns),
    label('reactive', turns),
    label('proactive', turns),
    label('groupTask', GROUP_TASKS),
    ...amounts.map((name): RecordedColumn => ({ name, type: 'number', quantum: 1 / 64 })),
  ];
}
