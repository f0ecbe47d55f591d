import type { SubjectId } from '../../base/ids.ts';
import type { Notices } from '../../base/notices.ts';
import type { Step } from '../behaviour/action.ts';
import type { Rule, SpellSlot } from '../behaviour/rule.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import type { Layout } from '../tables/layouts.ts';
import type { Group } from '../world/groups.ts';
import type { Path } from '../world/paths.ts';
import type { Spawn } from '../world/spawns.ts';
import type { Template } from '../world/template.ts';

/** What a server's numbers are called. After a name come its parameters, split by `|`. */
export type Names = Record<number, string | undefined>;

/** A family of servers: its tables, and all in which its rows differ from the others'. */
export interface Dialect {
  /** Whose AI selection and combat rules its creatures get. */
  core: Template['core'];
  /** What each table may look like until a file declares it. It need not repeat those of the dialects before it. */
  layouts: Record<string, Layout[]>;
  /** For tables that go by a pattern, or that are no longer modelled. */
  layoutOf?(table: string): Layout | undefined;
  /** Little is read of these, so an INSERT whose columns are not known is skipped in silence. */
  sideTables?: string[];
  /** Tables that share only their name with another dialect's, each with a column that tells. They are not read. */
  namesakes?: Record<string, string>;
  /** Paths beyond the usual tables'. It may give spawns their `pathId`. */
  readPaths?(rows: ContentRows, spawns: Map<SubjectId, Spawn>): Path[];
  /** A live database that has this column of `creature` should have these tables. */
  usualTables?: { tellingColumn: string; names: string };
  template?: {
    /** Any of these columns of `creature_template` tells it from the dialects before it. */
    tellingColumns: string;
    /** Its own names for CMaNGOS's columns. */
    spellings?: Record<string, string>;
    /** What it reads otherwise than the rest. */
    read?(usual: Template, row: ContentRow, rows: ContentRows): Partial<Template>;
  };
  /** Groups beyond those of `spawn_group`. */
  readGroups?(
    rows: ContentRows,
    spawns: Map<SubjectId, Spawn>,
    paths: Map<string, Path>,
    notices: Notices,
  ): Group[];
  scripts?: ScriptDialect;
  /** Where the editor writes what CMaNGOS keeps in `spawn_group` and in `creature_movement`. */
  editing?: {
    /** A table with a row for each member, which names its leader. `angle` is from the leader's heading. */
    groups: {
      table: string;
      columns: [leader: string, member: string];
      valuesOf(rows: ContentRows, marches: boolean, angle: number): Record<string, number>;
    };
    /** A spawn's path is in `waypoint_data`, and its addon names that. */
    hasAddonPaths?: boolean;
  };
}

/** Its database scripts and its EventAI. */
export interface ScriptDialect {
  /** `creature_ai_scripts` has commands in some, and events in others. */
  owns(table: string, isCommand: boolean): boolean;
  readStep(row: ContentRow, rows: ContentRows): Step;
  /** Where one table holds the scripts of every starter. */
  starterOf?(row: ContentRow): string;
  readOtherScripts?(rows: ContentRows): [key: string, steps: Step[]][];
  readRules(rows: ContentRows, scripts: ReadonlyMap<string, Step[]>): Rule[];
  readSpellLists?(rows: ContentRows): [entry: number, slots: SpellSlot[]][];
  /** The commands whose `datalong` is a creature's entry. */
  entryCommands: number[];
  names: { event: Names; command: Names; action?: Names };
  /** By column, the names of its bits. */
  flags: Record<string, Record<string, number>>;
  /** For columns whose meaning depends on another. */
  meaningOf(row: ContentRow, column: string, value: number): string | Record<string, number> | undefined;
}

/** Part 0 is the name, and the parameters count from 1. */
export const partOf = (names: Names | undefined, type: number, part = 0): string | undefined =>
  names?.[type]?.split('|')[part] || undefined;
