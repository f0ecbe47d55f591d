import { InputError } from '../../core/base/errors.ts';
import { Random, randomStream } from '../../core/math/random.ts';

/** Makes one bad input from the draws, reads it, and uses what it gets. */
export type Trial = (random: Random) => unknown;

export interface Reader {
  name: string;
  /** How many cases the test suite runs. */
  quickCases: number;
  prepare(): Trial | Promise<Trial>;
}

export function randomFor(name: string, seed: number): Random {
  const wordAt = randomStream(seed, name, 'fuzz');
  let position = 0;
  return new Random(() => wordAt(position++));
}

/** Anything that it throws is a fault in Spoor. */
export async function outcomeOf(attempt: () => unknown): Promise<'read' | 'refused'> {
  try {
    await attempt();
    return 'read';
  } catch (error) {
    if (error instanceof InputError) return 'refused';
    throw error;
  }
}
