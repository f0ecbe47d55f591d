import { basename } from 'node:path';
import * as z from 'zod';
import { heightOptionsSchema } from '../../core/ground/heights/options.ts';
import { placementSchema } from '../../core/ground/levels/placement.ts';
import type { Settings } from '../../core/scenario/settings.ts';
import type { TraceOptions } from '../../core/trace/options.ts';
import { parseAddress } from '../database/address.ts';
import { isAddress } from '../files/file-errors.ts';
import type { GroundChoices } from '../ground/decode-ground.ts';
import type { PatchChoice } from './gather.ts';

/** What the user asks the service to open. */
export interface Launch {
  paths: string[];
  overrides?: Partial<Settings>;
  patch?: PatchChoice;
  /** How to read the trace among `paths`. */
  trace?: TraceOptions;
  ground?: GroundChoices;
  /** For the database among `paths`. Never store it, show it or put it in a program's arguments. */
  password?: string;
}

/** The same launch, with any password moved out of its paths. They can then be shown and remembered. */
export function withPasswordApart(launch: Launch): Launch {
  const address = launch.paths.filter(isAddress).map(parseAddress).at(0);
  if (!address) return launch;
  const paths = launch.paths.map((path) => (isAddress(path) ? parseAddress(path).withoutPassword : path));
  return { ...launch, paths, password: launch.password ?? address.password };
}

export const namesOf = (launch: Launch): string[] =>
  withPasswordApart(launch).paths.map((path) => (isAddress(path) ? path : basename(path)));

export const launchOf = ({
  paths,
  map,
  trace,
  ground,
}: Pick<Launch, 'paths' | 'trace' | 'ground'> & { map?: number }): Launch => ({
  paths,
  trace,
  ground,
  overrides: map === undefined ? {} : { map },
});

const FLAG = '--spoor-launch=';
const radius = z.union([z.number(), z.literal('whole map')]);
const launchSchema = z.object({
  paths: z.array(z.string()),
  overrides: z.looseObject({}).optional(),
  ground: z.object({ heights: heightOptionsSchema.optional(), level: placementSchema.optional() }).optional(),
  patch: z.union([z.object({ file: z.string(), radius }), z.object({ base: z.string(), radius })]).optional(),
});

/** One argument, so that Chromium cannot take a user's path or option for its own. It leaves the password out. */
export const encodeLaunch = (launch: Launch): string =>
  FLAG + JSON.stringify({ ...withPasswordApart(launch), password: undefined });

/** Without our flag, as when the system opens a file with Spoor, every plain argument is a path. */
export function decodeLaunch(args: string[]): Launch {
  const encoded = args.find((arg) => arg.startsWith(FLAG));
  if (encoded) return launchSchema.parse(JSON.parse(encoded.slice(FLAG.length)));
  return { paths: args.filter((arg) => !arg.startsWith('-')) };
}
