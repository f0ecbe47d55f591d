import { Parser } from 'node-sql-parser/build/mysql.js';
import { runScript } from '../../core/content/sql/script.ts';
import { Session } from '../../core/content/sql/session.ts';
import { readText } from '../../host/files/input-file.ts';
import { cpuTime, figure, median, verdict } from './timing.ts';

const ACID = '../shared/data/eventai/acid_classic.sql';
const REPEATS = 9;

export async function benchSql() {
  const text = readText(ACID);
  console.log(`acid_classic.sql, ${(text.length / 1e6).toFixed(1)} MB`);
  const times = [];
  while (times.length < REPEATS)
    times.push(
      await cpuTime(() => {
        const { failed } = runScript(new Session(), text, ACID);
        if (failed.length > 0) throw new Error(`${failed.length} statements failed`);
      }),
    );
  // The peer runs for seconds, which is long enough to warm itself up.
  const peer = await cpuTime(() => new Parser().astify(text));
  figure('node-sql-parser, parsing', peer, 'ms');
  figure('Spoor, executing for the first time', times[0], 'ms');
  figure(`Spoor, executing, median of ${REPEATS}`, median(times), 'ms');
  verdict('the first time is faster by', peer / times[0], { atLeast: 25 });
  verdict('the median is faster by', peer / median(times), { atLeast: 40 });
}
