import { runSpoor } from './program.ts';
import { figure, verdict } from './timing.ts';

const SEEDS = 120;

export function benchSweep() {
  console.log(`A sweep of the camp over ${SEEDS} seeds, in wall time from start to end`);
  const [one, two] = ['1', '2'].map(
    (threads) =>
      runSpoor('sweep', 'recordings/camp/camp.scenario.yaml', '--seeds', `1-${SEEDS}`, '--threads', threads)
        .ms,
  );
  figure('one thread', one / 1000, 's');
  figure('two threads', two / 1000, 's');
  verdict('two are faster by', one / two, { atLeast: 1.7 });
}
