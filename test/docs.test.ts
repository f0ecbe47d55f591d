// The manual's commands are run, on our own files under the names that it uses, and its links are followed.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { cornerTile } from './install/corner-tile.ts';
import { json } from './support/cli.ts';
import { levelTile } from './support/grids.ts';
import { heightMapsOf } from './support/height-maps.ts';
import { glbOf, keepCorners } from './support/levels.ts';
import { capture, GUARDS, hasShared, ROOT, SKIRMISH } from './support/paths.ts';
import { repository } from './support/repository.ts';
import { runLine } from './support/shell.ts';
import { guardsTrace } from './support/traces.ts';

const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const read = (path) => readFileSync(join(ROOT, path), 'utf8');

/** Those of a database name servers that are not the tests' own. test/database.test.ts has their like. */
const commandsOf = (page) =>
  [...read(page).matchAll(/^```sh\n([^]*?)^```|\| `(spoor [a-z]+\.[^`]+)` +\| \[/gm)]
    .flatMap(([, block, cell]) => (block ?? cell).split('\n'))
    .map((line) => line.replace(/^\$ /, '').replace(/\s+# .*/, ''))
    .filter((line) => line.startsWith('spoor ') && !line.includes('mysql://'));

function standIns() {
  const world = `${read('recordings/demo/hollow.sql')}\nUPDATE creature SET map = 36;\n`;
  const fix = 'UPDATE waypoint_path SET PositionY = 12 WHERE PathId = 7 AND Point = 3;\n';
  const heights = Object.fromEntries(
    heightMapsOf(4, [...Array(16).keys()]).map(({ name, bytes }) => [name, bytes]),
  );
  const traces = ['yesterday', 'today', 'server', 'map-209-1', 'run-12/a'].map((name) => [
    `${name}.jsonl`,
    guardsTrace({ seconds: 9 }),
  ]);
  const { file, cwd } = repository({
    ...Object.fromEntries(traces),
    'world.sql': world,
    'Full_DB/world.sql': world,
    'locales_ru.sql': world,
    'fix.sql': fix,
    'Updates/1.sql': fix,
    'maps/0363131.map': levelTile('', 0).bytes,
    'mmaps/0363131.mmtile': cornerTile(),
    'check.scenario.yaml': 'inputs: [world.sql]\nseconds: 1\n',
    'my-demo/check.scenario.yaml': 'inputs: [hollow.sql]\nseconds: 1\n',
    'mine.lua': read('recordings/skirmish/modules/generic/IdleModule.lua'),
    'hunt.jsonl': read('recordings/format-1/hunt.jsonl'),
    'playtest.csv': 'datetime,playerID,posX,posY\n09:26:55.1,a,1,2\n09:26:55.2,a,2,2\n',
    'game.jsonl': gunzipSync(readFileSync(join(GUARDS, 'guards.jsonl.gz'))),
    'level.glb': glbOf(keepCorners(GUARDS)),
    'terrain.raw': heights['a.raw'],
    'old.r16': heights['a.r16'],
    'new.r16': heights['a.r16'],
    'elevation.tif': heights['a.tif'],
  });
  file('world.sql', world + fix);
  file('Updates/2.sql', 'DELETE FROM creature WHERE guid = 90;');
  cpSync(join(ROOT, 'recordings/demo'), file('my-demo'), { recursive: true });
  if (hasShared) cpSync(capture('deadmines'), file('sniff_parsed.txt'));
  return { file, cwd };
}

/** Recordings take a moment each, so they are made only for the pages that name them. */
function record(file, text) {
  if (/\b(run|crashed)\.spoor/.test(text)) {
    json('run', file('world.sql'), '--seconds', 95, '-o', file('run.spoor'));
    file('run.spoor.notes.json', '{"format":1,"notes":[{"id":"a","name":"Stuck","text":"","tick":45}]}');
    file('crashed.spoor', readFileSync(file('run.spoor')).subarray(0, -9000));
  }
  if (/ fork\.spoor/.test(text))
    json('fork', file('run.spoor'), '--at', 90, '--kill', 20, '-o', file('fork.spoor'));
  if (text.includes('skirmish.spoor')) json('run', SKIRMISH, '--seconds', 12, '-o', file('skirmish.spoor'));
}

test.for(PAGES.filter((page) => commandsOf(page).length > 0))(
  'the commands of %s run',
  async (page, { skip }) => {
    const [lines, text] = [commandsOf(page), commandsOf(page).join('\n')];
    skip(!hasShared && text.includes('sniff_parsed'), 'it needs a real capture');
    const { file, cwd } = standIns();
    record(file, text);
    const refused = [];
    for (const line of lines) {
      const { status, stderr } = await runLine(line, cwd, read('recordings/format-1/hunt.jsonl'));
      // 1 is a finding or a difference.
      if (status !== 0 && (status !== 1 || /^\s+at /m.test(stderr))) refused.push({ line, status, stderr });
    }
    expect(refused).toEqual([]);
  },
);

const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link leads somewhere', () => {
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(read(target)).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
