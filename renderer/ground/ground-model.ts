import memoize from 'memoize-one';
import type { Tick } from '../../core/base/ids.ts';
import type { Ground } from '../../core/ground/ground.ts';
import {
  changedCells,
  fitRange,
  type Layer,
  type LayerData,
  layersOf,
} from '../../core/ground/layers/layers.ts';
import { paintLayer, type Picture } from '../../core/ground/layers/pictures.ts';
import type { Probe, ProfilePoint, SurveyedRoute } from '../../core/ground/layers/survey.ts';
import type { Agent } from '../../core/ground/levels/build-navmesh.ts';
import type { NavGrid } from '../../core/ground/navgrid/navgrid.ts';
import type { Body } from '../../core/ground/routes/clearance.ts';
import { type Range, rangeOf } from '../../core/ground/shapes/height-field.ts';
import type { Point } from '../../core/math/geometry.ts';
import type { Manifest } from '../../core/recording/format.ts';
import { roundStep } from '../base/format.ts';
import type { GroundSettings } from './ground-settings.ts';

const MOST_CONTOURS = 40;
/** Of one mesh, for fitting its colours. */
const MOST_HEIGHTS = 50_000;

export interface ShownLayer {
  grid: NavGrid;
  layer: Layer;
  data: LayerData;
  picture: Picture;
}

/** What the tool makes of its picks. */
export interface Survey {
  probe?: Probe;
  route?: SurveyedRoute;
  profile?: ProfilePoint[];
  /** 1 for each cell, or on heights alone each sample, that can be seen. */
  visible?: Uint8Array;
  /** On a level, the edge of what can be seen. */
  outline?: Point[];
}

export type Surveyor = (
  ground: Ground,
  overlays: string[],
  picks: Point[],
  body: Body,
  sightRange: number,
  agent: Partial<Agent>,
) => Survey;

/** Works out what the scene and the panels both show of the ground, once for each change. */
export class GroundModel {
  /** From the lowest to the highest of all that is drawn. */
  readonly heights: Range;
  readonly contourStep: number;
  /** With a level's. */
  readonly meshes: Ground['meshes'];

  constructor(
    readonly ground: Ground,
    private readonly changes: Manifest['groundChanges'],
  ) {
    const { min, max } = rangeOf(ground.surfaceWith([])?.heights.samples ?? []);
    this.meshes = [...ground.solids, ...ground.meshes];
    const meshes = this.meshes.flatMap(({ bounds }) => [bounds.min.z, bounds.max.z]);
    this.heights = rangeOf(ground.surfaceWith([]) ? [min, max, ...meshes] : meshes);
    const fitted = fitRange(ground.surfaceWith([])?.heights.samples ?? new Float32Array());
    this.contourStep = roundStep((fitted.max - fitted.min || 1) / MOST_CONTOURS);
  }

  /** The overlays on the grid at a tick, in order. An equal list is the same array. */
  overlays({ overlayChoices }: GroundSettings, tick: Tick): string[] {
    const all = this.ground.overlayNames;
    const recorded = [
      ...all.filter((name) => !this.changes.some(({ overlay }) => overlay === name)),
      ...this.changes.filter((change) => change.tick <= tick).map(({ overlay }) => overlay),
    ];
    const chosen = [...recorded, ...all.filter((name) => !recorded.includes(name) && overlayChoices[name])];
    return this.listOf(chosen.filter((name) => overlayChoices[name] ?? true).join('/'));
  }

  layers(settings: GroundSettings, tick: Tick): Layer[] {
    return this.layersFor(this.overlays(settings, tick), settings.body, settings.agent);
  }

  /** The cells that the overlays have changed by then. */
  changed(settings: GroundSettings, tick: Tick): number[] {
    return this.changedBy(this.overlays(settings, tick));
  }

  shownLayer(settings: GroundSettings, tick: Tick): ShownLayer | undefined {
    const layers = this.layers(settings, tick);
    const grid = this.ground.surfaceWith(this.overlays(settings, tick));
    const layer = layers.find(({ id }) => id === settings.layer) ?? layers.at(0);
    return grid && layer && this.paint(grid, layer, settings.range);
  }

  survey(tool: { places: number; survey: Surveyor }, settings: GroundSettings, tick: Tick): Survey {
    const { picks, body, sightRange, agent } = settings;
    const survey = picks.length < tool.places ? undefined : tool.survey;
    return this.surveyFor(survey, this.ground, this.overlays(settings, tick), picks, body, sightRange, agent);
  }

  /** The heights that the meshes have below a clip, less outliers. */
  readonly meshHeights = memoize((clip: number | undefined): Range => {
    const heights: number[] = [];
    for (const { corners } of this.meshes) {
      const stride = 9 * Math.ceil(corners.length / (9 * MOST_HEIGHTS));
      for (let at = 2; at < corners.length; at += stride)
        if (corners[at] <= (clip ?? Infinity)) heights.push(corners[at]);
    }
    return fitRange(Float32Array.from(heights));
  });

  private readonly listOf = memoize((joined: string) => (joined ? joined.split('/') : []));
  private readonly layersFor = memoize((overlays: string[], body: Body, agent: Partial<Agent>) =>
    layersOf(this.ground, overlays, body, agent),
  );
  private readonly changedBy = memoize((overlays: string[]) => changedCells(this.ground, overlays));
  private readonly read = memoize((layer: Layer) => layer.read());
  private readonly paint = memoize((grid: NavGrid, layer: Layer, range: Range | undefined): ShownLayer => {
    const data = this.read(layer);
    return { grid, layer, data, picture: paintLayer(grid, data, range) };
  });
  private readonly surveyFor = memoize(
    (survey: Surveyor | undefined, ...given: Parameters<Surveyor>): Survey => survey?.(...given) ?? {},
  );
}
