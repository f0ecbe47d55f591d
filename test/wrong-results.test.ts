// The inputs of shared/faults on which Spoor once answered wrongly, with the right answers.
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { extractAll } from '../core/content/map/extract.ts';
import { updateStatement, withRowChanged } from '../core/content/map/row-edits.ts';
import { ContentRows } from '../core/content/rows/rows.ts';
import { runScript } from '../core/content/sql/script.ts';
import { Session } from '../core/content/sql/session.ts';
import { json, spoor } from './support/cli.ts';
import { DEADMINES, hasShared, scratch, shared } from './support/paths.ts';

const fault = (name) => shared('faults', name);
const check = (name, ...flags) =>
  JSON.parse(spoor('check', fault(`content/${name}.sql`), ...flags, '--json').stdout);
const rows = (name, table) => json('rows', fault(`content/${name}.sql`), '--table', table);

describe.skipIf(!hasShared)('content', () => {
  test("a spell list's script is read", () => {
    expect(rows('spell-list-script', 'creature_spells_scripts')).toMatchObject([{ id: 71_001, command: 1 }]);
  });

  test.for(['zero-ai-names', 'pool-per-patch', 'old-path-id', 'insert-alias', 'values-row'])(
    '%s has no finding',
    (name) => {
      expect(check(name).findings).toEqual([]);
    },
  );

  test('a linked follower is not said to stand still', () => {
    expect(check('linked-follower').findings).toMatchObject([
      { rule: 'missing-path', message: expect.stringContaining('follows 9161') },
    ]);
  });

  test('what an update does to a world that is not given is not checked', () => {
    const { findings, unchecked } = check('update-without-world');
    expect(findings).toEqual([]);
    expect(unchecked.filter(({ reason }) => reason.includes('the UPDATE at'))).toHaveLength(2);
  });

  test('a patch that a server refuses is an error, and one that is only beyond Spoor is not', () => {
    const review = (patch) =>
      spoor('check', fault('content/failing-patch/world.sql'), '--patch', patch).status;
    expect(review(fault('content/failing-patch/patch.sql'))).toBe(1);
    expect(review(scratch()('patch.sql', 'UPDATE creature SET id = CRC32(id);'))).toBe(0);
  });

  test('a step without its buddy is found', () => {
    expect(check('skipped-step', '--seconds', 60).findings).toMatchObject([
      { rule: 'buddy-not-found', line: 8, count: 6 },
    ]);
  });

  test('enemies in different phases do not fight', () => {
    expect(check('phase-mask', '--seconds', 10, '--never', 'state == "attack"').findings).toEqual([]);
  });

  test("the SQL of an edit changes that very row, for every step of Zul'Farrak's scripts that has a place", () => {
    const session = new Session();
    runScript(
      session,
      readFileSync(shared('data/cmangos/Updates/Instances/209_zulfarrak.sql'), 'utf8'),
      'a.sql',
    );
    const original = new ContentRows(extractAll(session.database));
    const table = Object.keys(original.stored.tables).filter((name) => name.startsWith('dbscripts'));
    const steps = table.flatMap((name) => original.table(name)).filter((row) => row.number('x') !== 0);
    expect(steps.map(({ place }) => place.line)).toEqual(expect.arrayContaining([1333, 1370]));
    for (const { ref, place } of steps) {
      const sql = updateStatement(
        original,
        new ContentRows(withRowChanged(original.stored, ref, { x: 1 })),
        ref,
      );
      const { database: patched } = session.database.branch((branch) =>
        runScript(new Session(undefined, branch), sql, 'b.sql'),
      );
      const changed = [...patched.find(ref.split('/')[0]).rows].filter(
        (row) => row.changed?.file === 'b.sql',
      );
      expect(changed.map(({ created }) => created.line)).toEqual([place.line]);
    }
  });
});

describe.skipIf(!hasShared)('why, in a trace', () => {
  function why(name, entity, tick) {
    const output = scratch()('r.spoor');
    json('import', fault(`traces/${name}.jsonl`), '-o', output);
    const { chain, lately } = json('why', output, '--entity', entity, '--tick', tick);
    return [chain, lately.flat()].map((steps) => steps.map(({ text }) => text));
  }

  test('is not replaced by a later event', () => {
    expect(why('why-replaced', 'fox', 4)).toEqual([
      ['Goes from roam to flee', 'because it chooses flee', 'because it sees a hound'],
      ['Steps on a twig'],
    ]);
  });

  test('keeps capitals', () => {
    expect(why('acronym', 'clerk', 2)[0][1]).toBe('because it reports "NPC nearby calls for help"');
  });
});

test.skipIf(!hasShared)("gameobjects' meshes and other states of a tile are skipped", () => {
  const file = scratch();
  mkdirSync(file('mmaps'));
  const own = readdirSync(shared('data/terrain/mmaps')).filter((name) => name.startsWith('036'));
  for (const name of own) copyFileSync(shared('data/terrain/mmaps', name), file(`mmaps/${name}`));
  const hash = () => json('run', DEADMINES, file('mmaps'), '--seconds', 1, '-o', file('r.spoor')).hash;
  const without = hash();
  for (const name of ['go1234.mmtile', '0363232_01.mmtile'])
    copyFileSync(file('mmaps/0363232.mmtile'), file(`mmaps/${name}`));
  expect(hash()).toBe(without);
});
