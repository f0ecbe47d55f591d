export function timed(work) {
  const start = performance.now();
  const result = work();
  return { result, ms: performance.now() - start };
}

export async function timedAsync(work) {
  const start = performance.now();
  const result = await work();
  return { result, ms: performance.now() - start };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const report = (name, ms) => console.log(`  ${name.padEnd(62)}${ms.toFixed(2).padStart(9)} ms`);

/** Milliseconds on all of this process's threads. Unlike wall time, it leaves out what other programs take. */
function cpuNow() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export async function cpuTime(work) {
  const start = cpuNow();
  await work();
  return cpuNow() - start;
}

export const figure = (name, value, unit, digits = 1) =>
  console.log(`  ${name.padEnd(62)}${value.toFixed(digits).padStart(9)} ${unit}`);

/** A ratio beside its target, which is `{ atLeast }` or `{ atMost }`. */
export function verdict(name, ratio, { atLeast = 0, atMost = Infinity }, unit = '×') {
  const target = atLeast > 0 ? `at least ${atLeast}` : `at most ${atMost}`;
  figure(name, ratio, `${unit}  (${target}: ${ratio >= atLeast && ratio <= atMost ? 'met' : 'MISSED'})`, 2);
}

const ROUNDS = 5;

/**
 * The median cost of each mover, in ns a creature and tick. They take turns, so that all meet the same machine,
 * and the first round only warms them up.
 */
export async function stepCosts(movers) {
  const costs = movers.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [i, { step, ticks, creatures }] of movers.entries()) {
      const ms = await cpuTime(() => {
        for (let tick = 0; tick < ticks; tick++) step();
      });
      if (round > 0) costs[i].push((1e6 * ms) / ticks / creatures);
    }
  }
  return costs.map(median);
}
