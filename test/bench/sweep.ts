import { runSpoor } from './program.ts';
import { figure, verdict } from './timing.ts';

const SEEDS = 600;

export function benchSweep() {
  console.log(`A sweep of the camp over ${SEEDS} seeds, in wall time from start to end`);
  const [one, two] = ['1', '2'].map((threads) =>
    runSpoor('sweep', 'recordings/camp/camp.scenario.yaml', '--seeds', `1-${SEEDS}`, '--threads', threads),
  );
  figure('one thread', one.ms / 1000, 's');
  figure('which keeps busy', one.cpuMs / one.ms, 'cores', 2);
  figure('two threads', two.ms / 1000, 's');
  verdict('two are faster by', one.ms / two.ms, { atLeast: 1.7 });
}
