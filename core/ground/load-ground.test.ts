import fc from 'fast-check';
import { encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { bytesFrom, gridFile, levelTile, overlayFile } from '../../test/support/grids.ts';
import { InputError } from '../base/errors.ts';
import { layersOf } from './layers/layers.ts';
import { probe } from './layers/survey.ts';
import { loadGround } from './load-ground.ts';
import { hintNodes } from './navgrid/cell-fields.ts';

const GRID = gridFile(['.S.', '...']);
const png = (data, depth) => ({
  name: 'h.png',
  bytes: encode({ width: 2, height: 2, channels: data.length / 4, depth, data }),
});
const movingAi = (text) => ({ name: 'm.map', bytes: bytesFrom(text) });
const MAP = movingAi('type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@G\r\nTW.\r\n');
const AIMESH = {
  name: 'm.aimesh',
  bytes: bytesFrom(
    'r3d2aims',
    Uint32Array.of(2, 1, 0, 0),
    Float32Array.of(0, 5, 0, 0, 5, 9, 9, 14, 0),
    Int16Array.of(-1, -1, -1),
  ),
};
const heightAt = (file, x, y) => probe(loadGround([file]), [], { x, y }).height;

test('PNG heights are the pixel values, at 8 or 16 bits, grey or colour', () => {
  expect(heightAt(png(Uint8Array.of(0, 200, 50, 0), 8), 1, 0)).toBe(200);
  expect(heightAt(png(Uint16Array.of(0, 60_000, 500, 0), 16), 0, 0.5)).toBe(250);
  expect(heightAt(png(Uint8Array.of(0, 0, 0, 9, 9, 9, 7, 7, 7, 0, 0, 0), 8), 0, 1)).toBe(7);
});

test('a Moving AI map keeps its own coordinates', () => {
  expect([...loadGround([MAP]).gridWith([]).flags]).toEqual([0, 2, 0, 2, 0x42, 0]);
});

test('an AIMesh alone has heights', () => {
  expect([heightAt(AIMESH, 3, 1), heightAt(AIMESH, 8, 8)]).toEqual([8, null]);
});

test('a z1.4 tile has float heights and its own liquid header', () => {
  const spot = probe(loadGround([levelTile('0003232.map', 12.5)]), [], { x: -10, y: -20 });
  expect(spot).toMatchObject({ height: 12.5, liquid: { kind: 'water', level: 13.5 } });
});

test('an overlay is clipped to the grid, and spares structures', () => {
  const ground = loadGround([overlayFile('o.ngrid_overlay', [1, -1, 5, 2], 1), GRID]);
  expect([...ground.gridWith(ground.overlayNames).flags]).toEqual([0, 4, 1, 0, 0, 0]);
  expect([...ground.gridWith([]).flags]).toEqual([0, 4, 0, 0, 0, 0]);
});

test('hint nodes have their cell and distances', () => {
  const bytes = GRID.bytes.slice();
  bytes.set(bytesFrom(Float32Array.of(7.5), Int16Array.of(2, 1)), bytes.length - 8);
  const last = hintNodes(loadGround([{ ...GRID, bytes }]).parts.base.extras).at(-1);
  expect([last.column, last.row, last.distanceTo(899)]).toEqual([2, 1, 7.5]);
});

test('the island layer counts what cannot be reached', () => {
  const { classes } = layersOf(loadGround([gridFile(['..#.', '..##'])]), [])
    .find(({ id }) => id === 'islands')
    .read();
  expect(classes.map(({ label, cells }) => `${label} ${cells}`)).toEqual([
    'Blocked 3',
    'Mainland 4',
    'Island 1 1',
  ]);
});

describe('bad input', () => {
  const withWord = ({ name, bytes }, offset, value) => {
    const changed = bytes.slice();
    new DataView(changed.buffer).setUint32(offset, value, true);
    return { name, bytes: changed };
  };

  test.each([
    [[withWord(GRID, 31, 0x7fffffff)], /test.aimesh_ngrid, byte 39: the file is cut off/],
    [[withWord(AIMESH, 12, 0x7fffffff)], /m.aimesh, byte 24: the file is cut off/],
    [[withWord(AIMESH, 8, 3)], /byte 8: unknown .aimesh version 3/],
    [[withWord(levelTile('0003232.map', 0), 4, 0x392e3976)], /byte 4: unknown .map version "v9.9"/],
    [[levelTile('hill.map', 0)], /only a tile's name says where it lies/],
    [
      [{ name: 'a.mmtile', bytes: bytesFrom('PAMM', Uint32Array.of(6, 4, 0, 0)) }],
      /byte 4: unknown Detour version 6/,
    ],
    [[movingAi('type octile\nheight 3\nwidth 2\nmap\n..\n')], /m.map:5: the file is cut off/],
    [[movingAi('type octile\nheight 1\nwidth 2\nmap\n.?\n')], /m.map:5: "\?" is not a kind of cell/],
    [[overlayFile('o.ngrid_overlay', [0, 0, 1, 1], 2)], /o.ngrid_overlay: an overlay only changes a grid/],
    [[GRID, MAP], /only one grid/],
  ])('is named (%#)', (files, message) => {
    expect(() => loadGround(files)).toThrow(message);
  });

  test('any cut or changed byte gives ground or a named error', () => {
    const samples = [
      GRID,
      MAP,
      AIMESH,
      png(Uint16Array.of(1, 2, 3, 4), 16),
      levelTile('0003232.map', 1),
      overlayFile('o.ngrid_overlay', [0, 0, 2, 2], 2),
    ];
    const outcome = (file) => {
      try {
        return !!loadGround([file]);
      } catch (error) {
        return error instanceof InputError ? error.place.file === file.name : error;
      }
    };
    fc.assert(
      fc.property(
        fc.constantFrom(...samples.keys()),
        fc.nat(90),
        fc.nat(255),
        fc.boolean(),
        (sample, place, value, cut) => {
          const { name, bytes } = samples[sample];
          const offset = place % bytes.length;
          expect(outcome({ name, bytes: cut ? bytes.subarray(0, offset) : bytes.with(offset, value) })).toBe(
            true,
          );
        },
      ),
      { seed: 1, numRuns: 1000 },
    );
  });
});
