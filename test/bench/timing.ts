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
