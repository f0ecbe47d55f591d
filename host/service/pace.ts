// Long work shares the service's one thread with the window's questions.
import { setImmediate, setTimeout } from 'node:timers/promises';

const SLICE_MS = 10;

let sliceEnd = 0;
let urgent: Promise<unknown> | undefined;

/** Await it often in long work. It gives way when the work has had its turn. */
export function pause(): Promise<void> | undefined {
  return performance.now() < sliceEnd ? undefined : giveWay();
}

async function giveWay(): Promise<void> {
  await setImmediate();
  await urgent;
  sliceEnd = performance.now() + SLICE_MS;
}

/** Long work stands still until this is done, and for `restMs` more. It must be short, and must not pause. */
export function urgently<Result>(answer: Promise<Result>, restMs = 0): Promise<Result> {
  // The reply is sent before long work goes on.
  const settle = (): Promise<void> => (restMs > 0 ? setTimeout(restMs) : setImmediate());
  const both = Promise.all([urgent, answer.then(settle, settle)]);
  urgent = both.then(() => undefined);
  sliceEnd = 0;
  return answer;
}
