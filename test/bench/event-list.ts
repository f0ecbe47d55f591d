import { OpenDocument } from '../../host/service/open-document.ts';
import { openBytes, recordToBytes } from '../support/worlds.ts';
import { median, report, timedAsync } from './timing.ts';
import { planZulGurub } from './zulgurub.ts';

const JUMPS = 40;

/** What the window's list asks for when it is dragged to a far place. */
async function pageCost(seconds) {
  const document = new OpenDocument(
    await openBytes(await recordToBytes(planZulGurub({ seconds }))),
    undefined,
    undefined,
  );
  await document.index.whenIdle();
  const list = (offset) => document.index.listEvents({ filter: { routine: true }, offset, limit: 150 });
  const { total } = await list(0);
  const times = [];
  for (let jump = 1; jump <= JUMPS; jump++)
    times.push((await timedAsync(() => list(Math.floor(total * ((jump * 0.618) % 1))))).ms);
  report(`a page at a far place among ${total} events, median`, median(times));
  return median(times);
}

export async function benchEventList() {
  console.log("The event list, on Zul'Gurub");
  const [short, long] = [await pageCost(1800), await pageCost(7 * 3600)];
  console.log(`  A page of the long list costs ${(long / short).toFixed(2)} times one of the short`);
}
