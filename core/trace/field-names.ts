import { getOrAdd } from '../base/collections.ts';
import { refuse } from './bad-line.ts';
import type { Layout } from './layout.ts';
import { type Role, ROLES } from './options.ts';
import type { TraceReading } from './reading.ts';

/** What one of the source's fields is to Spoor: part of the format, or a column to keep. */
type Meaning = { role: Role; column?: string } | { role?: undefined; column: string };

/** Columns of the simulation, which the views and detectors know by these spellings. */
const SHARED_COLUMNS = [
  'alive',
  'entry',
  'flying',
  'leader',
  'owner',
  'slot',
  'slotAngle',
  'slotDistance',
  'ai',
  'task',
  'combat',
  'phase',
  'level',
  'health',
  'mana',
  'pulledBy',
  'aggroReason',
  'aggroRadius',
  'callRadius',
  'pointsIssued',
  'leashRadius',
  'leashX',
  'leashY',
  'respawnAt',
];
/** Bounds the memory that ever-new keys of empty values can take. */
const MAX_NAMES = 10_000;

/** For a field of the source's whose own name Spoor uses for something else. */
export const displaced = (name: string): string => `source_${name}`;

/** Maps a trace's field names, in any letter case, to what they mean. */
export class FieldNames {
  private readonly roles = new Map<string, Role>();
  private readonly meanings = new Map<string, Meaning>();

  /** The texts that hold a vector, of which a component has a role. */
  private readonly vectors = new Set<string>();

  constructor(
    private readonly reading: TraceReading,
    private readonly layout: Layout,
  ) {
    const { columns } = layout;
    for (const role of ROLES) if (!columns[role]) this.roles.set(role, role);
    for (const role of ROLES) if (columns[role]) this.roles.set(columns[role].toLowerCase(), role);
    for (const name of this.roles.keys()) if (/.\.[xyz]$/.test(name)) this.vectors.add(name.slice(0, -2));
  }

  holdsVector(name: string): boolean {
    return this.vectors.size > 0 && this.vectors.has(name.trim().toLowerCase());
  }

  has(name: string): boolean {
    return this.meanings.has(name);
  }

  meaningOf(name: string): Meaning {
    if (this.meanings.size > MAX_NAMES) refuse(`the trace has more than ${MAX_NAMES} different keys`);
    return getOrAdd(this.meanings, name, () => {
      const key = name.trim().toLowerCase();
      const role = this.roles.get(key);
      const isOnGlobe = this.layout.unit === 'degrees' && (role === 'x' || role === 'y');
      if (role) return { role, column: isOnGlobe ? name.trim() : undefined };
      if (ROLES.some((each) => each === key)) return { column: displaced(key) };
      return {
        column: SHARED_COLUMNS.find((each) => each.toLowerCase() === key) ?? this.reading.spell(name.trim()),
      };
    });
  }
}
