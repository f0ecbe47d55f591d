import type { PatchChoice } from './files/gather.ts';
import { z } from 'zod';
import type { Settings } from '../core/scenario/settings.ts';

/** What the user asks the service to open. */
export interface Launch {
  paths: string[];
  overrides?: Partial<Settings>;
  patch?: PatchChoice;
}

const FLAG = '--spoor-launch=';
const launchSchema = z.object({
  paths: z.array(z.string()),
  overrides: z.looseObject({}).optional(),
  patch: z.object({ file: z.string(), radius: z.union([z.number(), z.literal('whole map')]) }).optional(),
});

/** One argument, so that Chromium cannot take a user's path or option for its own. */
export const encodeLaunch = (launch: Launch): string => FLAG + JSON.stringify(launch);

/** Without our flag, as when the system opens a file with Spoor, every plain argument is a path. */
export function decodeLaunch(args: string[]): Launch {
  const encoded = args.find((arg) => arg.startsWith(FLAG));
  if (encoded) return launchSchema.parse(JSON.parse(encoded.slice(FLAG.length)));
  return { paths: args.filter((arg) => !arg.startsWith('-')) };
}
