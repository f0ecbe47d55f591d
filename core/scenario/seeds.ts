import { InputError } from '../base/errors.ts';

export const SEEDS_PATTERN = /^\s*\d{1,15}(\s*-\s*\d{1,15})?(\s*,\s*\d{1,15}(\s*-\s*\d{1,15})?)*\s*$/;
const MAX_SEEDS = 100_000;

/** Reads "3,7,10-12". */
export function parseSeeds(text: string): number[] {
  if (!SEEDS_PATTERN.test(text)) throw new InputError(`"${text}" is not seeds such as 1-20 or 3,7,10-12`);
  const seeds = new Set<number>();
  for (const part of text.split(',')) {
    const [first, last = first] = part.split('-').map(Number);
    if (last < first) throw new InputError(`the seeds ${part.trim()} run backwards`);
    if (seeds.size + last - first >= MAX_SEEDS)
      throw new InputError(`a sweep takes at most ${MAX_SEEDS} seeds`);
    for (let seed = first; seed <= last; seed++) seeds.add(seed);
  }
  return [...seeds];
}
