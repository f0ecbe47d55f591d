import { execFileSync, spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { viewshed } from '../../core/ground/heights/walking.ts';
import { differenceOf } from '../../core/ground/layers/difference.ts';
import { heightFiles } from '../../core/ground/layers/export-heights.ts';
import { hazardsOf, probe, profile, surveyRoute, terrainOf } from '../../core/ground/layers/survey.ts';
import { POINT_BODY } from '../../core/ground/routes/clearance.ts';
import { rangeOf } from '../../core/ground/shapes/height-field.ts';
import { randomFor } from '../../test/fuzz/reader.ts';
import { levelTile } from '../../test/support/grids.ts';
import { heightMapsOf } from '../../test/support/height-maps.ts';
import { hasShared, scratch, shared } from '../../test/support/paths.ts';
import { openGround } from '../cli/open-ground.ts';

const open = (paths, flags = {}) => openGround([paths].flat(), flags);
const real = (name) => shared('data/heights', name);
const fieldOf = (ground) => ground.gridWith([]).heights;
const closeTo = (value) => expect.closeTo(value, 2);
const hasGdal = spawnSync('gdallocationinfo', ['--version']).status === 0;

/** In the file's order. */
function heightAt(ground, column, row) {
  const { originX, originY, spacingX, spacingY } = fieldOf(ground);
  return probe(ground, [], { x: originX + column * spacingX, y: originY + row * spacingY }).height;
}

function exported(ground, name, file = scratch()) {
  return heightFiles(ground, name).map((each) => file(each.name, each.bytes))[0];
}

/** 16 samples a side. */
function drawn(heightOf, flags = {}) {
  const [{ name, bytes }] = heightMapsOf(
    16,
    Array.from({ length: 256 }, (_, i) => heightOf(i % 16, i >> 4)),
  );
  return open(scratch()(name, bytes), flags);
}

it('every format gives the same heights to go-to, a probe, a profile and its exports', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.integer({ min: 0, max: 7999 }), { minLength: 25, maxLength: 25 }),
      fc.tuple(fc.nat(4), fc.nat(4), fc.constantFrom(0.5, 1, 30), fc.integer({ min: -5000, max: 5000 })),
      async (values, [column, row, spacing, origin]) => {
        const at = { x: origin + column * spacing, y: -origin + row * spacing, z: 0 };
        for (const { name, bytes, flags } of heightMapsOf(5, values)) {
          const ground = await open(scratch()(name, bytes), {
            ...flags,
            spacing,
            groundOrigin: [origin, -origin],
          });
          const again = await Promise.all(
            ['b.png', 'b.tif', 'b.raw'].map((each) => open(exported(ground, each))),
          );
          const answers = [
            ground.heightAt(at.x, at.y),
            profile(ground, [at, { x: origin, y: -origin, z: 0 }])[0].z,
            ...[ground, ...again].map((each) => probe(each, [], at).height),
          ];
          for (const answer of answers)
            expect(Math.abs(answer - values[5 * row + column])).toBeLessThan(8000 / 0xffff);
          for (const each of again) expect(each.space).toEqual(ground.space);
        }
      },
    ),
    { seed: 21, numRuns: 6 },
  ));

it.for(heightMapsOf(5, [...Array(25).keys()]))(
  '$name is refused by name when it is cut off',
  async ({ name, bytes }) => {
    await expect(open(scratch()(name, bytes.subarray(0, bytes.length - 27)))).rejects.toMatchObject({
      place: { file: expect.stringContaining(name) },
    });
  },
);

it('an EXR whose header runs past its end is refused', async () => {
  const { bytes } = heightMapsOf(5, [...Array(25).keys()]).find(({ name }) => name === 'a.exr');
  const cut = bytes.subarray(0, Buffer.from(bytes).indexOf('lineOrder') + 4);
  await expect(open(scratch()('a.exr', cut))).rejects.toThrow('damaged or cut off');
});

it('two tiles that differ along their edge have a seam', async () => {
  const seams = async (height) => {
    const file = scratch();
    const tiles = [levelTile('0003232.map', 0), levelTile('0003233.map', height)];
    const { hazards } = hazardsOf(await open(tiles.map(({ name, bytes }) => file(name, bytes))));
    return hazards.filter(({ rule }) => rule === 'seam').map(({ size }) => size);
  };
  expect([await seams(0), await seams(3)]).toEqual([[], [3]]);
});

describe('on heights alone', () => {
  const ridge = (x, y) => (x === 8 && y < 12 ? 50 : 0);

  it('a route goes round a ridge, unless it can climb that', async () => {
    const ground = await drawn(ridge);
    const route = (agent) => surveyRoute(ground, [], { x: 2, y: 2 }, { x: 14, y: 2 }, POINT_BODY, agent);
    expect([route({}).status, Math.max(...route({}).points.map(({ y }) => y)) >= 12]).toEqual([
      'complete',
      true,
    ]);
    expect(Math.max(...route({ climb: 0, slope: 0 }).points.map(({ z }) => z))).toBe(0);
    const wall = await drawn((x) => (x >= 8 ? 2 : 0));
    const over = (climb) =>
      surveyRoute(wall, [], { x: 2, y: 2 }, { x: 14, y: 2 }, POINT_BODY, { climb }).status;
    expect([over(1), over(2)]).toEqual(['partial', 'complete']);
  });

  it('a route begins and ends where it was asked to', async () => {
    const { points } = surveyRoute(await drawn((x) => x), [], { x: 2.3, y: 2 }, { x: 9.6, y: 2 }, POINT_BODY);
    expect([points[0].z, points.at(-1).z]).toEqual([closeTo(2.3), closeTo(9.6)]);
  });

  it('a ridge hides what is behind it from a low eye', async () => {
    const terrain = terrainOf(await drawn(ridge));
    const sees = (z) => viewshed(terrain, { x: 2, y: 2, z }, 20)[2 * 16 + 14];
    expect([sees(2), sees(200)]).toEqual([0, 1]);
  });

  it('a spike and a pit are found, and a plain has neither', async () => {
    const pitted = (x, y) => (x === 3 && y === 3 ? 90 : x > 8 && x < 13 && y > 8 && y < 13 ? 0 : 10);
    const { hazards } = hazardsOf(await drawn(pitted));
    expect(hazards.filter(({ rule }) => rule !== 'step-too-high')).toMatchObject([
      { rule: 'spike', at: { x: 3, y: 3 }, size: 80 },
      { rule: 'pit', size: 10 },
    ]);
    expect(hazardsOf(await drawn(() => 5)).hazards).toEqual([]);
  });

  it('the largest difference comes first', async () => {
    const changed = await drawn((x, y) => (x === 2 && y === 3 ? 4 : x === 12 && y === 12 ? 30 : 10));
    expect(differenceOf(await drawn(() => 10), changed)).toMatchObject({
      beyond: 2,
      largest: [{ by: 20, at: { x: 12, y: 12 } }, { by: -6 }],
    });
  });
});

describe.skipIf(!hasShared)('real files', () => {
  it.for([
    [
      'fuji.png',
      [512, 512],
      [13.7, 3751],
      [
        [0, 0, 497.8],
        [308, 178, 3751],
        [256, 256, 1315.5],
        [128, 384, 174],
      ],
    ],
    [
      'aizuwakamatsu-16bit.png',
      [512, 512],
      [44, 2044],
      [
        [0, 0, 286],
        [485, 71, 2044],
        [128, 384, 836],
      ],
    ],
    [
      'terrain.raw',
      [513, 513],
      [0, 26724],
      [
        [72, 331, 26724],
        [256, 256, 6554],
        [128, 384, 7798],
      ],
    ],
    [
      'terrain.r16',
      [513, 513],
      [23189, 65535],
      [
        [0, 0, 65535],
        [256, 256, 28748],
        [128, 384, 33100],
      ],
    ],
    [
      'gmted-breakline.tiff',
      [323, 127],
      [100, 2785],
      [
        [0, 0, 620],
        [246, 90, 2785],
        [80, 95, 753],
      ],
    ],
    [
      'copernicus-cog.tif',
      [360, 3600],
      [2825.759, 3005.043],
      [
        [0, 0, 2993.847],
        [49, 19, 3005.043],
        [90, 2700, 2837.027],
      ],
    ],
    [
      'luxembourg-nodata.tif',
      [95, 90],
      [141, 547],
      [
        [0, 0, null],
        [33, 1, 547],
        [47, 45, 290],
        [23, 67, 346],
      ],
    ],
    [
      'landscape.exr',
      [128, 128],
      [0, 6.3359],
      [
        [42, 49, 6.3359],
        [64, 64, 2.7598],
        [32, 96, 3.5117],
      ],
    ],
    [
      'terrain-stamp.exr',
      [512, 512],
      [0, 1],
      [
        [0, 0, 0.0331],
        [191, 0, 1],
        [128, 384, 0.6636],
      ],
    ],
    [
      'data.smf',
      [257, 257],
      [0, 1],
      [
        [0, 0, 42708 / 65536],
        [128, 128, 20617 / 65536],
        [64, 192, 30558 / 65536],
      ],
    ],
  ])('%s has the facts of its source', async ([name, size, extremes, places]) => {
    const ground = await open(real(name));
    const { countX, countY, samples } = fieldOf(ground);
    const near = (value) => value && closeTo(value);
    expect([countX, countY]).toEqual(size);
    expect(Object.values(rangeOf(samples))).toEqual(extremes.map((each) => expect.closeTo(each, 2)));
    expect(places.map(([column, row]) => heightAt(ground, column, row))).toEqual(
      places.map((place) => near(place[2])),
    );
  });

  it.for(['z1.3-float', 's1.3', 'w0.5', 'v1.1', 'v1.2', 'v1.3'])(
    'a %s tile has its heights and its water',
    async (version) => {
      const ground = await open(real(`maps-${version}`));
      const { min, max } = rangeOf(ground.surfaceWith([]).heights.samples);
      expect([min, max, ground.surfaceHeight(-8800, -266.667)]).toEqual(
        [61.29, 276.962, 82.178].map((each) => expect.closeTo(each, 2)),
      );
      const liquids = [...Array(2500).keys()].flatMap(
        (i) => probe(ground, [], { x: -9060 + 10 * (i % 50), y: -530 + i / 5 }).liquid ?? [],
      );
      expect(
        new Set(liquids.map((liquid) => JSON.stringify(liquid).match(/water|ocean|magma|slime/)?.[0])),
      ).toEqual(new Set(['water']));
    },
  );

  it.skipIf(!hasGdal).for(['gmted-breakline.tiff', 'copernicus-cog.tif', 'luxembourg-nodata.tif'])(
    "%s and its export have GDAL's heights at a hundred places",
    async (name) => {
      const [ground, random] = [await open(real(name)), randomFor(name, 1)];
      const { countX, countY } = fieldOf(ground);
      const places = Array.from({ length: 100 }, () => [
        random.integer(0, countX - 1),
        random.integer(0, countY - 1),
      ]);
      const input = places.map((place) => place.join(' ')).join('\n');
      const ours = places.map(([column, row]) => heightAt(ground, column, row));
      for (const path of [real(name), exported(ground, 'b.tif')]) {
        const theirs = execFileSync('gdallocationinfo', ['-valonly', path], { input, encoding: 'utf8' })
          .trim()
          .split('\n')
          .map(Number);
        expect(ours).toEqual(theirs.map((height) => (height > -32_768 ? closeTo(height) : null)));
      }
    },
  );

  it('Terrain-RGB is read as such, and other colours have a warning', async () => {
    expect(heightAt(await open(shared('faults/ground/terrain-rgb.png')), 3, 2)).toBeCloseTo(130);
    const { remarks } = (await open(shared('faults/ground/colour.png'))).parts;
    expect(remarks[0]).toMatchObject({ level: 'warning', title: 'Its colours are not heights' });
  });

  it("a tile's export keeps its place", async () => {
    const tile = await open(shared('data/terrain/maps/2092830.map'));
    expect(probe(await open(exported(tile, 't.png')), [], { x: 1800, y: 800 }).height).toBeCloseTo(14.26, 1);
  });
});
