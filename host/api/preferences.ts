import * as z from 'zod';
import { heightOptionsSchema } from '../../core/ground/heights/options.ts';
import { placementSchema } from '../../core/ground/levels/placement.ts';
import { traceOptionsSchema } from '../../core/trace/options.ts';

const THEMES = ['system', 'light', 'dark'] as const;

/** What the window itself may change. */
export const appearanceSchema = z.object({
  theme: z.enum(THEMES),
  /** For each group of panels, each panel's fraction of it. */
  layouts: z.record(z.string().max(100), z.record(z.string().max(100), z.number())),
});

const boundsSchema = z.object({
  x: z.int(),
  y: z.int(),
  width: z.int().positive(),
  height: z.int().positive(),
  isMaximized: z.boolean(),
});

/** A value that does not read costs only itself, and keys from a later Spoor are kept. */
export const preferencesSchema = z.looseObject({
  format: z.int().catch(1),
  theme: appearanceSchema.shape.theme.catch('system'),
  layouts: appearanceSchema.shape.layouts.catch({}),
  /** The latest first. */
  recent: z
    .array(
      z.object({
        paths: z.array(z.string()).min(1),
        map: z.int().optional(),
        trace: traceOptionsSchema.optional().catch(undefined),
        ground: z
          .object({ heights: heightOptionsSchema.optional(), level: placementSchema.optional() })
          .optional()
          .catch(undefined),
      }),
    )
    .catch([]),
  /** How the user chose to read logs, by the names of their columns. The latest first. */
  readings: z
    .array(z.object({ signature: z.string(), options: traceOptionsSchema }))
    .optional()
    .catch(undefined),
  /** Where the desktop's file dialogs open. */
  dialogFolder: z.string().optional().catch(undefined),
  window: boundsSchema.optional().catch(undefined),
});
export type Preferences = z.infer<typeof preferencesSchema>;
