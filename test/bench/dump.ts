import { closeSync, openSync, writeFileSync } from 'node:fs';
import { withScratchFile } from '../../host/files/temporary.ts';
import { runSpoor, runSpoorIn } from './program.ts';
import { releasedRoot } from './released.ts';
import { figure, verdict } from './timing.ts';
import { seededRandom } from './workloads.ts';

/** mysqldump ends a statement at about this length. */
const STATEMENT_BYTES = 1_000_000;
const DUMP_BYTES = 150e6;
const MAPS = [0, 0, 0, 1, 1, 1, 530, 530, 571, 571, 33, 36, 309];
const [CREATURES, TEMPLATES, OBJECTS] = [150_000, 30_000, 90_000];
const NODES_PER_PATH = 24;
const WORDS =
  'ash bog crag dusk elder fang grim hollow iron keep lurker moss raider scout thorn warden'.split(' ');

const random = seededRandom('dump');
const words = (count) => `'${Array.from({ length: count }, () => random.pick(WORDS)).join(' ')}'`;
const real = (limit, digits) => random.between(-limit, limit).toFixed(digits);
const place = (digits) => [real(9000, digits), real(9000, digits), real(200, digits), real(3, 5)];
const mostlyZeros = (count) =>
  Array.from({ length: count }, () => (random.fraction() < 0.7 ? 0 : random.integer(1, 30_000)));
const typed = (type, names) => names.split(' ').map((name) => `\`${name}\` ${type}`);
const ints = (names) => typed("int NOT NULL DEFAULT '0'", names);
const floats = (names) => typed("float NOT NULL DEFAULT '0'", names);
const numbered = (prefix, count) => Array.from({ length: count }, (_, i) => prefix + (i + 1)).join(' ');
const POSITION = typed("decimal(40,20) NOT NULL DEFAULT '0'", 'position_x position_y position_z orientation');

/**
 * The tables that Spoor keeps have about as many rows as those of a third expansion's world, in CMaNGOS's columns.
 * The last stands for all that it skips, such as items, quests and texts, and fills the file.
 */
const TABLES = {
  creature: {
    columns: [
      ...ints('guid id map spawnMask'),
      ...POSITION,
      ...ints('spawntimesecsmin spawntimesecsmax'),
      ...floats('spawndist'),
      ...ints('MovementType'),
    ],
    key: 'guid',
    rows: CREATURES,
    row: (i) => [
      i + 1,
      random.integer(1, TEMPLATES),
      random.pick(MAPS),
      1,
      ...place(20),
      300,
      300,
      5,
      i % 8 === 0 ? 2 : i % 2,
    ],
  },
  creature_movement: {
    columns: [
      ...ints('Id Point'),
      ...floats('PositionX PositionY PositionZ Orientation'),
      ...ints('WaitTime ScriptId'),
      '`Comment` text',
    ],
    key: 'Id,Point',
    rows: (NODES_PER_PATH * CREATURES) / 8,
    row: (i) => [8 * Math.floor(i / NODES_PER_PATH) + 1, (i % NODES_PER_PATH) + 1, ...place(3), 0, 0, 'NULL'],
  },
  creature_template: {
    columns: [
      ...ints('Entry'),
      '`Name` char(100)',
      ...ints('MinLevel MaxLevel'),
      ...floats(`SpeedWalk ${numbered('Multiplier', 12)}`),
      ...ints(numbered('Field', 70)),
      '`AIName` char(64)',
    ],
    key: 'Entry',
    rows: TEMPLATES,
    row: (i) => [
      i + 1,
      words(3),
      20,
      22,
      ...Array.from({ length: 13 }, () => random.between(1, 2).toFixed(4)),
      ...mostlyZeros(70),
      "'EventAI'",
    ],
  },
  creature_ai_scripts: {
    columns: [
      ...ints(
        `id creature_id event_type event_inverse_phase_mask event_chance event_flags ${numbered('event_param', 6)}`,
      ),
      ...[1, 2, 3].flatMap((n) => ints(`action${n}_type ${numbered(`action${n}_param`, 3)}`)),
      '`comment` varchar(255)',
    ],
    key: 'id',
    rows: TEMPLATES,
    row: (i) => [
      i + 1,
      random.integer(1, TEMPLATES),
      0,
      0,
      100,
      1,
      2000,
      5000,
      8000,
      12_000,
      0,
      0,
      11,
      random.integer(1, 50_000),
      1,
      ...Array(9).fill(0),
      words(7),
    ],
  },
  gameobject: {
    columns: [
      ...ints('guid id map spawnMask'),
      ...POSITION,
      ...floats('rotation0 rotation1 rotation2 rotation3'),
      ...ints('spawntimesecsmin spawntimesecsmax'),
    ],
    key: 'guid',
    rows: OBJECTS,
    row: (i) => [
      i + 1,
      random.integer(1, 20_000),
      random.pick(MAPS),
      1,
      ...place(20),
      0,
      0,
      real(1, 6),
      real(1, 6),
      300,
      300,
    ],
  },
  quest_template: {
    columns: [...ints(`entry ${numbered('Field', 60)}`), '`Title` text', '`Details` text'],
    key: 'entry',
    rows: Infinity,
    row: (i) => [i + 1, ...mostlyZeros(60), words(4), words(70)],
  },
};

function writeDump(path) {
  const descriptor = openSync(path, 'w');
  let size = 0;
  const write = (text) => {
    writeFileSync(descriptor, text);
    size += text.length;
  };
  // Real dumps hold such letters, which doubles the size of the text in memory.
  write('-- Мир\n');
  for (const [name, { columns, key, rows, row }] of Object.entries(TABLES)) {
    write(
      `DROP TABLE IF EXISTS \`${name}\`;\nCREATE TABLE \`${name}\` (\n${columns.join(',\n')},\nPRIMARY KEY (${key})\n);\n`,
    );
    for (let i = 0; i < rows && size < DUMP_BYTES;) {
      const values = [];
      for (let length = 0; i < rows && length < STATEMENT_BYTES; length += values.at(-1).length)
        values.push(`(${row(i++)})`);
      write(`INSERT INTO \`${name}\` VALUES ${values};\n`);
    }
  }
  closeSync(descriptor);
  return size;
}

export function benchDump() {
  return withScratchFile(async (recording) => {
    const path = `${recording}.sql`;
    console.log(`A generated world dump of ${(writeDump(path) / 1e6).toFixed(0)} MB`);
    const loaded = runSpoor('info', path);
    verdict(
      `loading it takes ${(loaded.ms / 1000).toFixed(0)} s, and holds`,
      loaded.megabytes,
      { atMost: 1000 },
      'MB',
    );
    const run = runSpoor('run', path, '--map', '0', '--seconds', '1', '-o', recording);
    figure(
      `loading it and starting a continent takes ${(run.ms / 1000).toFixed(0)} s, and holds`,
      run.megabytes,
      'MB',
      2,
    );
    const released = runSpoorIn(releasedRoot(), 'run', path, '--map', '0', '--seconds', '1', '-o', recording);
    verdict('that is, of released', run.megabytes / released.megabytes, { atMost: 0.5 });
  });
}
