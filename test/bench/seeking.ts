import { cpuTime } from './timing.ts';

const SEEKS = 60;
const GOLDEN_SECTION = 0.618034;

/** The mean cost of a seek, in ms. The ticks are spread evenly, and far from the ones before, so no cache helps. */
export async function seekCost(seek, ticks) {
  const seekAll = async (first) => {
    for (let i = first; i < first + SEEKS; i++) await seek(Math.floor(ticks * ((i * GOLDEN_SECTION) % 1)));
  };
  await seekAll(1);
  return (await cpuTime(() => seekAll(1 + SEEKS))) / SEEKS;
}

/** Asks for what the JSON peer holds, so that decoding cannot be put off. */
export const frameSeeker = (recording) => async (tick) => {
  const frame = await recording.frameAt(tick);
  return [frame.position(frame.count - 1), frame.number('heading', frame.count - 1)];
};
