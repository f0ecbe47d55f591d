// The reference results for real ground files.
import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { bytesOf } from '../core/base/bytes.ts';
import { readQueries } from '../core/ground/formats/moving-ai.ts';
import { layersOf } from '../core/ground/layers/layers.ts';
import { probe, surveyRoute } from '../core/ground/layers/survey.ts';
import { loadGround } from '../core/ground/load-ground.ts';
import { countValues } from '../core/ground/navgrid/navgrid.ts';
import { writeNgrid } from '../core/ground/navgrid/ngrid-file.ts';
import { applyOverlay } from '../core/ground/navgrid/overlay.ts';
import { isWalkable } from '../core/ground/navgrid/pathing.ts';
import { REGION_LAYERS } from '../core/ground/navgrid/regions.ts';
import { POINT_BODY } from '../core/ground/routes/clearance.ts';
import { rangeOf } from '../core/ground/shapes/height-field.ts';
import { readMapTile } from '../core/ground/tiles/map-tile.ts';
import { readMmap, readNavmeshTile } from '../core/ground/tiles/navmesh-tile.ts';
import { tileAddressOf } from '../core/ground/tiles/tile-names.ts';
import { planRun } from '../core/run/plan.ts';
import { Simulation } from '../core/sim/simulation.ts';
import { openGround } from '../host/cli/open-ground.ts';
import { readBytes, readText } from '../host/files/input-file.ts';
import { gather } from '../host/inputs/gather.ts';
import { loadInputs } from '../host/inputs/load-inputs.ts';
import { json } from './support/cli.ts';
import { DEADMINES, hasShared, shared, TERRAIN, vectors, ZULGURUB } from './support/paths.ts';

const load = (...paths) => loadGround(paths.map((name) => ({ name, bytes: readBytes(name) })));
const navgrid = (name) => shared('data/navgrid', name);
const sha256 = (array) => createHash('sha256').update(bytesOf(array)).digest('hex');
const counts = (values) => Object.fromEntries(countValues(values));
const regionCounts = (words) =>
  Object.fromEntries(REGION_LAYERS.map(({ name, of }) => [name, counts(words.map(of))]));
const inFileAxes = ({ x, y, z }) => [x, z, y];
const within = (tolerance, value) => ({
  asymmetricMatch: (actual) => Math.abs(actual - value) <= tolerance,
  toJSON: () => value,
});
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const sum = (values) => values.reduce((total, value) => total + value, 0);

describe.skipIf(!hasShared)('navgrid.json', () => {
  const files = (...formats) =>
    Object.entries(vectors('navgrid').files).filter(([, { format }]) => formats.includes(format));

  test('grids', () => {
    for (const [name, expected] of files('aimesh_ngrid', 'LSGNGRID')) {
      const ground = load(navgrid(name));
      const {
        bounds,
        cellSize,
        countX,
        countY,
        flags,
        heights,
        regions = new Uint32Array(flags.length),
      } = ground.gridWith([]);
      expect([name, cellSize, countX, countY]).toEqual([
        name,
        expected.cellSize,
        expected.countX,
        expected.countZ,
      ]);
      expect([bounds.min, bounds.max].map(inFileAxes)).toEqual(
        [expected.min, expected.max].map((point) => point.map(Math.fround)),
      );
      expect(counts(flags)).toEqual(expected.flagCounts);
      expect(flags.filter((value) => isWalkable(value, 'none')).length).toBe(expected.walkableCells);
      expect(regionCounts(regions)).toMatchObject(expected.regionCounts ?? {});
      expect({
        ...heights,
        countZ: heights.countY,
        spacingZ: heights.spacingY,
        ...rangeOf(heights.samples),
      }).toMatchObject(
        Object.fromEntries(Object.entries(expected.heights).map(([key, value]) => [key, Math.fround(value)])),
      );
      expect({ flags: sha256(flags), regions: sha256(regions), heights: sha256(heights.samples) }).toEqual(
        expected.sha256,
      );
      for (const { x, z, cell, flags: cellFlags, regionWord, height } of expected.probes) {
        const found = probe(ground, [], { x, y: z });
        expect([found.cell ?? null, found.flags ?? null, found.regionWord ?? (cell && 0)]).toEqual([
          cell,
          cellFlags,
          regionWord,
        ]);
        expect(found.height).toEqual(height === null ? null : within(0.01, height));
      }
    }
  });

  test('every .aimesh_ngrid is written back byte for byte, and each of its layers reads', () => {
    for (const [name, { version, variant, bytes }] of files('aimesh_ngrid')) {
      const ground = load(navgrid(name));
      const { grid, extras } = ground.parts.base;
      const written = writeNgrid(grid, extras);
      expect([name, extras.major, extras.narrow, written.length]).toEqual([
        name,
        version,
        variant === 'narrow',
        bytes,
      ]);
      expect(sha256(written)).toBe(sha256(readBytes(navgrid(name))));
      const { cell, fields } = probe(ground, [], { x: 7000, y: 7000 });
      expect(fields).toMatchObject({
        x: cell[0],
        z: cell[1],
        sessionId: -1,
        hintWeight: 0.5,
        arrivalDirection: 9,
      });
      const classed = layersOf(ground, [])
        .map((layer) => layer.read())
        .filter(({ kind, perSample }) => kind === 'classes' && !perSample);
      expect(new Set(classed.map(({ classes }) => sum(classes.map(({ cells }) => cells))))).toEqual(
        new Set([grid.flags.length]),
      );
    }
  });

  test('overlays', () => {
    const [base, { overlays }] = files('aimesh_ngrid').find(([, file]) => file.overlays);
    for (const [name, { publishedResult: _, ...expected }] of Object.entries(overlays)) {
      const ground = load(navgrid(base), navgrid(name));
      const [{ rectangles, trailing, replaces }] = ground.parts.overlays;
      const [before, after] = [ground.gridWith([]), ground.gridWith([name])];
      // With the structure bit moved out of its sight, an overlay overwrites structures too.
      const moveBit = (flags, from, to) => flags.map((value) => (value & from ? value ^ from ^ to : value));
      const overwritten = applyOverlay(
        { ...before, flags: moveBit(before.flags, 4, 0x8000) },
        ground.parts.overlays[0],
      );
      expect({
        name,
        rectangles: rectangles.map(({ column, row, width, height }) => [column, row, width, height]),
        trailingByte: trailing[0] ?? null,
        changedCells: after[replaces].filter((value, cell) => value !== before[replaces][cell]).length,
        flagCounts: counts(after.flags),
        flagCountsIfStructuresOverwritten: counts(moveBit(overwritten.flags, 0x8000, 4)),
        flagsSha256: sha256(after.flags),
        regionCounts: regionCounts(after.regions),
        regionsSha256: sha256(after.regions),
      }).toMatchObject({ name, ...expected });
    }
  });

  test('meshes', () => {
    for (const [name, { triangles, min, max, openEdges }] of files('aimesh')) {
      const [{ triangleCount, outline, bounds }] = load(navgrid(name)).meshes;
      expect([triangleCount, outline.length / 6]).toEqual([triangles, openEdges]);
      expect([bounds.min, bounds.max].map(inFileAxes)).toEqual(
        [min, max].map((point) => point.map(Math.fround)),
      );
    }
  });
});

test.skipIf(!hasShared)('all 4,138 Moving AI lengths match', () => {
  const errors = ['arena', 'den520d', 'Aftershock', 'AR0011SR'].flatMap((name) => {
    const map = shared('data/movingai', `${name}.map`);
    const { lengths } = json('path', map, '--queries', `${map}.scen`);
    return readQueries(readText(`${map}.scen`), name).map(({ optimalLength }, i) =>
      Math.abs(lengths[i] - optimalLength),
    );
  });
  expect([errors.length, errors.filter((error) => !(error <= 0.01))]).toEqual([4138, []]);
});

describe.skipIf(!hasShared)('terrain.json', () => {
  test('height tiles', () => {
    const { maps, tolerance } = vectors('terrain');
    for (const {
      file,
      map,
      gx,
      gy,
      probes,
      holeProbe,
      liquid,
      rawSums,
      holeBitsSet,
      minHeight,
      maxHeight,
      ...header
    } of maps) {
      const [tile, ground] = [readMapTile(readBytes(shared(file)), file), load(shared(file))];
      const { version, sections, areaFlags, encoding } = header;
      expect(tileAddressOf(file)).toEqual({ map, tile: { gx, gy } });
      expect(tile).toMatchObject({
        version,
        sections,
        areaFlags,
        encoding,
        minHeight: within(1e-3, minHeight),
        maxHeight: within(1e-3, maxHeight),
      });
      expect({ v9: sum(tile.corners), v8: sum(tile.centres) }).toEqual(rawSums ?? { v9: 0, v8: 0 });
      expect([...(tile.holes ?? [])].flatMap((word) => word.toString(2).match(/1/g) ?? [])).toHaveLength(
        holeBitsSet,
      );
      for (const { x, y, row, col, hole, height } of [...probes, ...(holeProbe ? [holeProbe] : [])]) {
        const near = height !== undefined && { height: within(tolerance.height, height) };
        expect(probe(ground, [], { x, y })).toMatchObject({ cell: [col, row], hole, ...near });
      }
      const { probe: wet, cellsHoldingFloatMax = 0, level, ...shape } = liquid ?? {};
      expect(tile.liquid ?? {}).toMatchObject(liquid ? { ...shape, level: within(1e-3, level) } : {});
      expect([!!tile.liquid, tile.liquid?.levels?.filter((value) => value > 3e38).length ?? 0]).toEqual([
        !!liquid,
        cellsHoldingFloatMax,
      ]);
      expect(wet && probe(ground, [], wet).liquid.level).toEqual(wet && within(tolerance.height, wet.level));
    }
  });

  test('navmesh files', () => {
    const { mmaps, mmtiles } = vectors('terrain');
    const near = (values) => values.map((value) => within(1e-3, value));
    for (const { file, origin, tileWidth, tileHeight, maxTiles, maxPolys } of mmaps) {
      const sizes = { tileWidth: within(1e-3, tileWidth), tileHeight: within(1e-3, tileHeight) };
      expect(readMmap(readBytes(shared(file)), file)).toEqual({
        origin: near(origin),
        ...sizes,
        maxTiles,
        maxPolys,
      });
    }
    for (const { file, mmapVersion, detour, bmin, bmax, payloadSizeAfterRepack, polysByFlags } of mmtiles) {
      const { generatorVersion, header, lowCorner, highCorner, payload, polygonFlags } = readNavmeshTile(
        readBytes(shared(file)),
        file,
      );
      expect([generatorVersion, header, lowCorner, highCorner]).toEqual([
        mmapVersion,
        detour,
        near(bmin),
        near(bmax),
      ]);
      expect([payload.length, counts(polygonFlags)]).toEqual([payloadSizeAfterRepack, polysByFlags]);
    }
  });

  test('spawns lie on the tiles and the navmesh, and routes reach their goals', async () => {
    const { spawnChecks, tolerance } = vectors('terrain');
    for (const { map, spawnSource, samples, paths, ...expected } of spawnChecks) {
      const ground = await (await openGround([TERRAIN], { map })).prepare();
      const navigator = ground.navigator([]);
      const { spawns } = planRun(loadInputs(gather([shared('data/cmangos', spawnSource.split(', ')[1])])))
        .setup.definitions;
      const homes = [...spawns.values()].filter(({ kind }) => kind === 'creature').map(({ home }) => home);
      const overTile = homes.map(({ x, y, z }) => z - probe(ground, [], { x, y }).height);
      const underMesh = homes.map((home) => navigator.nearestPoint(home)?.z - home.z).filter(Number.isFinite);
      expect(expected).toEqual({
        spawns: homes.length,
        withinHalfYardOfHeightMap: overTile.filter((gap) => Math.abs(gap) <= 0.5).length,
        medianSpawnZMinusHeight: within(tolerance.height, median(overTile)),
        nearestPolyFound: underMesh.length,
        within1_5YardsOfNavmeshVertically: underMesh.filter((gap) => Math.abs(gap) <= 1.5).length,
        medianNavmeshZMinusSpawnZ: within(tolerance.navmeshZ, median(underMesh)),
      });
      for (const { x, y, spawnZ, height, navmeshZ } of samples) {
        expect(probe(ground, [], { x, y }).height).toEqual(within(tolerance.height, height));
        expect(navigator.nearestPoint({ x, y, z: spawnZ }).z).toEqual(within(tolerance.navmeshZ, navmeshZ));
      }
      for (const { from, to, length } of paths) {
        const good = { status: 'complete', length: within(tolerance.pathLengthRelative * length, length) };
        const [start, goal] = [from, to].map(([x, y, z]) => ({ x, y, z }));
        expect(surveyRoute(ground, [], start, goal, POINT_BODY)).toMatchObject(good);
        // Without heights, the right floors must be found too.
        expect(json('path', TERRAIN, `--from=${from.slice(0, 2)}`, `--to=${to.slice(0, 2)}`)).toMatchObject(
          good,
        );
      }
    }
  });
});

describe.skipIf(!hasShared)('creatures on real ground', () => {
  async function afterAMinute(content) {
    const { setup } = planRun(loadInputs(gather([content, TERRAIN])));
    await setup.ground.prepare();
    const simulation = Simulation.start(setup);
    while (simulation.tick < 600) simulation.step();
    const { world } = simulation;
    const walkers = [...world.entities.keys()].filter((entity) => world.columns.moving[entity]);
    return { ground: setup.ground, places: walkers.map((entity) => world.positionOf(entity)) };
  }

  test("most of Zul'Gurub's walkers are exactly on the hills", async () => {
    const { ground, places } = await afterAMinute(ZULGURUB);
    expect(places.filter(({ x, y, z }) => ground.surfaceHeight(x, y) === z).length).toBeGreaterThan(
      0.7 * places.length,
    );
  });

  test("the Deadmines' walkers are on the navmesh, and none is lifted to the surface", async () => {
    const { ground, places } = await afterAMinute(DEADMINES);
    expect(places.length).toBeGreaterThan(20);
    const navigator = ground.navigator([]);
    // One patrol walks past x = 0, where the two tiles that we have end.
    const gaps = places
      .filter(({ x }) => x < 0)
      .map((place) =>
        Math.hypot(...['x', 'y', 'z'].map((axis) => navigator.nearestPoint(place)[axis] - place[axis])),
      );
    expect(Math.max(...gaps)).toBeLessThan(1.5);
    expect(Math.max(...places.map(({ z }) => z))).toBeLessThan(70);
  });
});
