// During playback panels change together, a few times a second, so that React leaves the frames to the canvases.
import { useApp } from './store.ts';

const BEAT_MS = 250;

let waiting: (() => void)[] = [];
let timer: number | undefined;

/** Makes the changes that are waiting, in order. */
export function beat(): void {
  const due = waiting;
  clearTimeout(timer);
  [waiting, timer] = [[], undefined];
  for (const change of due) change();
}

/** For a change to panels that the user has not just asked for. While paused it is made at once. */
export function onBeat(change: () => void): void {
  if (!waiting.includes(change)) waiting.push(change);
  if (useApp.getState().replay?.playhead.direction) timer ??= setTimeout(beat, BEAT_MS);
  else beat();
}
