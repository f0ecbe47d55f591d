import { Notices } from '../../base/notices.ts';
import { type Condition, readConditions } from './conditions.ts';
import { type Group, readGroups } from './groups.ts';
import {
  entryPathId,
  guidPathId,
  type Path,
  readPaths,
  sharedPathId,
  TEMPLATE_PATH_FACTOR,
} from './paths.ts';
import type { ContentRows } from './rows.ts';
import { readSpawns, type Spawn } from './spawns.ts';
import { readTemplates, type Template } from './templates.ts';

/** One map's content, typed and checked. It never changes during a run. */
export interface Definitions {
  templates: Map<number, Template>;
  spawns: Map<number, Spawn>;
  groups: Map<number, Group>;
  paths: Map<string, Path>;
  conditions: Map<number, Condition>;
}

export function readDefinitions(rows: ContentRows, notices = new Notices()): Definitions {
  const spawns = readSpawns(rows, notices);
  return {
    templates: readTemplates(rows, notices),
    spawns,
    groups: readGroups(rows, spawns, notices),
    paths: readPaths(rows, notices),
    conditions: readConditions(rows),
  };
}

/** The path of a creature that moves by itself: its guid's, else its entry's. */
export function ownPath({ paths }: Definitions, guid: number, entry: number): Path | undefined {
  return (
    paths.get(guidPathId(guid)) ??
    paths.get(entryPathId(entry)) ??
    paths.get(sharedPathId(entry * TEMPLATE_PATH_FACTOR))
  );
}
