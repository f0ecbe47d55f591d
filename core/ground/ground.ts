import { getOrAdd } from '../base/collections.ts';
import type { Space } from '../base/space.ts';
import type { Point } from '../math/geometry.ts';
import type { GroundParts } from './formats/format.ts';
import { overviewOf } from './formats/raster.ts';
import {
  type Agent,
  buildNavmesh,
  type BuiltNavmesh,
  LEVEL_REACHES,
  usualAgent,
} from './levels/build-navmesh.ts';
import { cellAt, cellCentre, FLAG, type NavGrid } from './navgrid/navgrid.ts';
import { applyOverlay, type Overlay } from './navgrid/overlay.ts';
import { type Body, POINT_BODY } from './routes/clearance.ts';
import { GridNavigator } from './routes/grid-navigator.ts';
import { loadDetour, NavmeshNavigator } from './routes/navmesh-navigator.ts';
import type { Navigator } from './routes/route.ts';
import { sampleHeight } from './shapes/height-field.ts';
import { firstHitAmong, type Hit, type TriangleMesh } from './shapes/triangle-mesh.ts';

export interface Depths {
  least: number;
  most: number;
}

// A height tile is exact, but knows only the open air. A navmesh knows every floor, but lies up to a few
// yards off each. So the navmesh says which floor is meant, and the tile how high it is when it has it.
const ON_SURFACE_WITHIN = 1;
const SAME_FLOOR_WITHIN = 2;
const FLOOR_SEARCH = 5;
/** With no navmesh to ask, anything further from the surface is taken to be in a building or a cave. */
const SURFACE_GUESS_WITHIN = 2.5;
const FLOORS_MERGE_WITHIN = 0.5;
/** A navmesh stops short of walls and furniture, so a floor within these yards counts. */
const AROUND = [0, -1, 1, -2, 2, -4, 4];
/** A level is exact, but an agent may stand with its middle over an edge. */
const AROUND_ON_LEVEL = [0, -0.5, 0.5];
const SURFACES_MERGE_WITHIN = 0.001;
const BESIDE = [-0.01, 0.01];
const MAX_KEPT_NAVIGATORS = 8;

/** What creatures stand and walk on. It never changes: overlays give other grids. */
export class Ground {
  private readonly grids = new Map<string, NavGrid>();
  private readonly gridNavigators = new Map<string, GridNavigator>();
  private navmeshNavigator: NavmeshNavigator | undefined;
  private mosaic: NavGrid | undefined;
  private tileGaps: Uint8Array | undefined;
  private built: { key: string; navmesh: BuiltNavmesh } | undefined;
  /** Those that can be walked on all over. */
  readonly meshes: TriangleMesh[];
  /** A level's, with walls and ceilings. */
  readonly solids: TriangleMesh[];
  /** In its own unit. */
  readonly yard: number;

  constructor(
    readonly parts: GroundParts,
    /** The ground that it is held against. */
    readonly other?: Ground,
  ) {
    this.meshes = [...parts.meshes, ...parts.navmesh.map(({ mesh }) => mesh)];
    this.solids = parts.level?.meshes ?? [];
    this.yard = parts.space.unitsPerYard ?? 1;
  }

  /** The axes of its files. */
  get space(): Space {
    return this.parts.space;
  }

  get overlayNames(): string[] {
    return this.parts.overlays.map(({ name }) => name);
  }

  /** Loads Detour if there is a navmesh. Routes on one need this first. */
  async prepare(): Promise<this> {
    const { navmesh, navmeshParameters, navmeshAxes: axes, level, placement } = this.parts;
    if (navmesh.length > 0 || level) await loadDetour();
    const reaches = axes && LEVEL_REACHES.map((yards) => (yards * this.yard) / (placement?.scale ?? 1));
    if (navmesh.length > 0)
      this.navmeshNavigator ??= new NavmeshNavigator(navmesh, navmeshParameters, axes, reaches);
    return this;
  }

  /** Whether it is a level that has come without a navmesh. */
  get buildsNavmesh(): boolean {
    return this.solids.length > 0 && this.parts.navmesh.length === 0;
  }

  /** Where an agent can walk on such a level. It may take seconds. */
  navmeshFor(given: Partial<Agent> = {}): BuiltNavmesh | undefined {
    if (!this.buildsNavmesh) return undefined;
    const agent = { ...usualAgent(this.yard), ...given };
    const key = JSON.stringify(agent);
    if (this.built?.key !== key) this.built = { key, navmesh: buildNavmesh(this.solids, agent, this.yard) };
    return this.built.navmesh;
  }

  /** Where a straight line first meets the level. */
  obstacleOn(from: Point, to: Point, counts?: (hit: Hit) => boolean): Hit | undefined {
    return firstHitAmong(this.solids, from, to, counts);
  }

  /** The grid with the named overlays applied in order. */
  gridWith(overlayNames: readonly string[]): NavGrid | undefined {
    const { base, overlays } = this.parts;
    if (!base) return undefined;
    const chosen = (): Overlay[] =>
      overlayNames.flatMap((wanted) => overlays.filter(({ name }) => name === wanted));
    return getOrAdd(this.grids, overlayNames.join('/'), () => chosen().reduce(applyOverlay, base.grid));
  }

  /** What layers are drawn on: the grid, the height tiles as one, or a large height map with fewer samples. */
  surfaceWith(overlayNames: readonly string[]): NavGrid | undefined {
    const { base, tiles } = this.parts;
    if (base?.only === 'heights' && overlayNames.length === 0) return (this.mosaic ??= overviewOf(base.grid));
    return this.gridWith(overlayNames) ?? (this.mosaic ??= tiles?.mosaic());
  }

  /** Not 0 for each of a surface's height samples that has no ground. Undefined where all have. */
  gapsIn({ heights, flags }: NavGrid): Uint8Array | Uint16Array | undefined {
    const { base, tiles } = this.parts;
    if (!tiles) return base?.hasGaps ? flags : undefined;
    const { originX, originY, spacingX, spacingY, countX, samples } = heights;
    // A sample on the edge of a tile or a hole has ground if it has on any side.
    const hasGround = (x: number, y: number): boolean =>
      BESIDE.some((dx) => BESIDE.some((dy) => tiles.heightAt(x + dx, y + dy) !== undefined));
    return (this.tileGaps ??= new Uint8Array(samples.length).map((_, i) =>
      Number(!hasGround(originX + (i % countX) * spacingX, originY + Math.floor(i / countX) * spacingY)),
    ));
  }

  gridNavigator(overlayNames: readonly string[], body: Body = POINT_BODY): GridNavigator | undefined {
    const grid = this.gridWith(overlayNames);
    if (this.gridNavigators.size > MAX_KEPT_NAVIGATORS) this.gridNavigators.clear();
    const key = `${body.team} ${body.radius} ${overlayNames.join('/')}`;
    return grid && getOrAdd(this.gridNavigators, key, () => new GridNavigator(grid, body));
  }

  /** Undefined for ground that says nothing of obstacles. */
  navigator(overlayNames: readonly string[]): Navigator | undefined {
    if (this.parts.navmesh.length > 0 && !this.navmeshNavigator)
      throw new Error('The ground has not been prepared');
    return this.navmeshNavigator ?? this.gridNavigator(overlayNames);
  }

  /** For what keeps to some depths of water, which lies below height 0. Only a grid has one. */
  navigatorWithin(overlayNames: readonly string[], { least, most }: Depths): GridNavigator | undefined {
    const grid = this.gridWith(overlayNames);
    if (!grid) return undefined;
    const close = (flags: number, cell: number): number => {
      const { x, y } = cellCentre(grid, cell);
      const depth = -sampleHeight(grid.heights, x, y);
      return depth < least || depth > most ? FLAG.wall : flags;
    };
    return getOrAdd(
      this.gridNavigators,
      `${least} to ${most} ${overlayNames.join('/')}`,
      () => new GridNavigator({ ...grid, flags: grid.flags.map(close) }, POINT_BODY),
    );
  }

  /** The height of the grid or of the open ground. Undefined beyond it, and over a hole. */
  surfaceHeight(x: number, y: number): number | undefined {
    const { base, tiles } = this.parts;
    if (!base) return tiles?.heightAt(x, y);
    const cell = cellAt(base.grid, x, y);
    return cell < 0 || (base.hasGaps && base.grid.flags[cell])
      ? undefined
      : sampleHeight(base.grid.heights, x, y);
  }

  /** Every floor at a place, lowest first. A mesh only approximates the surface that it lies near, so there the surface counts. */
  heightsAt(x: number, y: number): number[] {
    const surface = this.surfaceHeight(x, y);
    if (surface === undefined) return this.floorsAt(x, y);
    const others = this.parts.base
      ? []
      : this.floorsAt(x, y).filter((floor) => Math.abs(floor - surface) > SAME_FLOOR_WITHIN);
    return [...others, surface].sort((a, b) => a - b);
  }

  /** The one answer to "how high is it here?": the floor nearest to a height, or else the open ground, or else the top floor. */
  heightAt(x: number, y: number, near?: number): number | undefined {
    if (near === undefined) return this.surfaceHeight(x, y) ?? this.floorsAt(x, y).at(-1);
    return this.heightsAt(x, y)
      .sort((a, b) => Math.abs(a - near) - Math.abs(b - near))
      .at(0);
  }

  /** Whether a point that `standingHeight` placed is on the surface, and not on a floor above or below it. */
  isOnSurface({ x, y, z }: Point): boolean {
    return Math.abs((this.surfaceHeight(x, y) ?? Infinity) - z) <= ON_SURFACE_WITHIN;
  }

  /**
   * Whether a leg of a walk keeps to the surface. On hills a navmesh strays further from it than one point alone
   * could be forgiven, so the walk's `end` counts too. Bridges higher than that are left as they are.
   */
  staysOnSurface(from: Point, to: Point, end: Point): boolean {
    const stands = ({ x, y, z }: Point): boolean =>
      this.isOnSurface({ x, y, z: this.standingHeight(x, y, z) });
    return this.isOnSurface(from) && (stands(to) || (this.isNearSurface(to) && stands(end)));
  }

  /** A point near `from`, at the height of the surface if that is what `from` is on. */
  follow(from: Point, to: Point): Point {
    return this.isOnSurface(from) && this.isNearSurface(to)
      ? { ...to, z: this.surfaceHeight(to.x, to.y) ?? to.z }
      : to;
  }

  private isNearSurface({ x, y, z }: Point): boolean {
    return Math.abs((this.surfaceHeight(x, y) ?? Infinity) - z) <= FLOOR_SEARCH;
  }

  /** The heights of the meshes at a place, lowest first. */
  floorsAt(x: number, y: number): number[] {
    if (this.solids.length === 0) return this.distinct(this.meshes.flatMap((mesh) => mesh.floorsAt(x, y)));
    // Some exporters turn every face the wrong way.
    const floors = this.surfacesAt(x, y, 1);
    return floors.length > 0 ? floors : this.surfacesAt(x, y);
  }

  /** The heights of a level at a place, lowest first: of all its surfaces, or of those that face up or down. */
  surfacesAt(x: number, y: number, facing?: 1 | -1): number[] {
    return this.distinct(this.solids.flatMap((mesh) => mesh.floorsAt(x, y, facing)));
  }

  private distinct(heights: number[]): number[] {
    const within = this.yard * (this.solids.length > 0 ? SURFACES_MERGE_WITHIN : FLOORS_MERGE_WITHIN);
    return heights.sort((a, b) => a - b).filter((height, i) => i === 0 || height - heights[i - 1] > within);
  }

  /**
   * How far a point is above the nearest floor, or 0 when that is within `slack`. It is undefined where neither a grid
   * nor a navmesh lies, since the point may be in a building that the heights know nothing of.
   */
  gapBeyond({ x, y, z }: Point, slack: number): number | undefined {
    const surface = this.surfaceHeight(x, y);
    const isNear = (floor: number): boolean => Math.abs(z - floor) <= slack;
    if (surface !== undefined && isNear(surface)) return 0;
    if (this.parts.base) return surface === undefined ? undefined : z - surface;
    const around = (this.solids.length > 0 ? AROUND_ON_LEVEL : AROUND).map((yards) => yards * this.yard);
    if (around.some((dx) => around.some((dy) => this.floorsAt(x + dx, y + dy).some(isNear)))) return 0;
    const floors = this.floorsAt(x, y);
    if (floors.length === 0) return undefined;
    return [...floors, surface ?? Infinity]
      .map((floor) => z - floor)
      .sort((a, b) => Math.abs(a) - Math.abs(b))[0];
  }

  /** Whether the navmesh has a floor here, and none around that lies nearer to the point than the open ground does. */
  isOnlyOpenGround({ x, y, z }: Point): boolean {
    const middle = (z + (this.surfaceHeight(x, y) ?? z)) / 2;
    const floors = AROUND.flatMap((dx) => AROUND.flatMap((dy) => this.floorsAt(x + dx, y + dy)));
    return this.floorsAt(x, y).length > 0 && floors.every((floor) => floor > middle);
  }

  /** Where something at about height `z` stands: on the floor that fits it, or at `z` if none does. */
  standingHeight(x: number, y: number, z: number): number {
    const surface = this.surfaceHeight(x, y);
    const isNear = (height: number, within: number): boolean =>
      surface !== undefined && Math.abs(surface - height) <= within;
    if (this.parts.base || isNear(z, ON_SURFACE_WITHIN)) return surface ?? z;
    const [floor] = this.floorsAt(x, y)
      .filter((height) => Math.abs(height - z) <= FLOOR_SEARCH * this.yard)
      .sort((a, b) => Math.abs(a - z) - Math.abs(b - z));
    const onSurface =
      floor === undefined ? isNear(z, SURFACE_GUESS_WITHIN) : isNear(floor, SAME_FLOOR_WITHIN);
    return (onSurface ? surface : floor) ?? z;
  }
}
