import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { json, spoor } from './support/cli.ts';
import { DEADMINES, hasShared, scratch, shared } from './support/paths.ts';

const navgrid = (name) => shared('data/navgrid', name);

describe.skipIf(!hasShared)('real ground', () => {
  test('heights are the same as a picture, as a grid and as a picture again', () => {
    const file = scratch();
    json('export', shared('faults/ground/slope.png'), '-o', file('s.aimesh_ngrid'));
    json('export', file('s.aimesh_ngrid'), '--heights', '-o', file('s.png'));
    for (const name of ['s.aimesh_ngrid', 's.png'])
      expect(['1,0', '2,1'].map((at) => json('probe', file(name), `--at=${at}`).height)).toEqual(
        [11, 32].map((height) => expect.closeTo(height, 2)),
      );
  });

  test("a gameobject's mesh and a tile's other state are passed over", () => {
    const file = scratch();
    execFileSync('sh', [shared('faults/ground/other-tiles.sh'), file('mmaps')]);
    expect(json('run', DEADMINES, file('mmaps'), '--seconds', 1, '-o', file('r.spoor')).ticks).toBe(10);
  });

  test("the old Rift's mesh differs from its grid", () => {
    const files = ['aimesh', 'v3.aimesh_ngrid.gz'].map((ending) => navgrid(`old-summoners-rift.${ending}`));
    const { status, stdout } = spoor('diff-ground', ...files, '--within', 20, '--json');
    const { beyond, largest } = JSON.parse(stdout);
    const { height, floors } = json('probe', ...files, `--at=${largest[0].x},${largest[0].z}`);
    expect([status, beyond, largest[0].by]).toEqual([1, 427, expect.closeTo(floors[0] - height, 1)]);
  });

  test('a log in pixels has a warning on its GeoTIFF, until the spacing is given', () => {
    const files = [shared('data/logs/terrain-sim.csv'), shared('data/heights/gmted-breakline.tiff')];
    const misfits = (...flags) =>
      json('import', ...files, ...flags, '-o', scratch()('a.spoor')).notices.filter(({ title }) =>
        title.includes('does not fit'),
      ).length;
    expect([misfits(), misfits('--spacing', 1, '--ground-origin', '0.5,0.5')]).toEqual([1, 0]);
  });

  test("another map's mesh has a warning, and the map's own has none", () => {
    const warningFor = (mesh) =>
      spoor('info', navgrid('howling-abyss.v7.aimesh_ngrid.gz'), navgrid(mesh)).stderr;
    expect(warningFor('twisted-treeline.aimesh')).toContain('It may be of another map');
    expect(warningFor('howling-abyss.aimesh')).toBe('');
  });
});
