// What is drawn flat over the world: names, the selection, health, aggro reasons, the axes and the scale.
import { unitsOf } from '../../core/analysis/entity-state.ts';
import type { Entity } from '../../core/base/ids.ts';
import { formatNumber } from '../../core/base/text.ts';
import { between } from '../../core/math/geometry.ts';
import { INK } from '../base/colours.ts';
import { roundStep } from '../base/format.ts';
import { NAMES } from './overlays/creatures.ts';
import { aggroEdgeOf, fighters } from './overlays/fights.ts';
import { selectedPaths } from './overlays/paths.ts';
import { anchorOf, colourOf, shownShapes } from './overlays/shapes.ts';
import { taskArrows } from './overlays/skirmish.ts';
import type { ScreenPoint } from './view/camera-rig.ts';
import { Labels } from './view/labels.ts';
import { dressed, isOn, onGround, type View } from './view/view.ts';

const MAX_NAMES = 40;
/** A trace may have everyone in one group. */
const MAX_MARKED = 200;
/** Further out than this, names would hide the world. */
const NAMES_UNITS_PER_PIXEL = 0.4;
const FOLLOWER_NAMES_UNITS_PER_PIXEL = 0.025;
/** In pixels. On a shorter edge the label would hide both ends. */
const MIN_LABELLED_HALF_EDGE = 32;
const HEALTH_BAR = { width: 22, height: 3 };

/** A health bar under each fighter, and the reason on each aggro edge. */
function drawFights(context: CanvasRenderingContext2D, view: View, labels: Labels, radius: number): void {
  const { replay, frame, poses, rig, unitsPerPixel } = view;
  // A trace's health, if it has one, is on a scale of its own.
  if (!frame || replay.manifest.trace) return;
  const { width, height } = HEALTH_BAR;
  const close = new Set(dressed(view, unitsPerPixel <= NAMES_UNITS_PER_PIXEL));
  for (const entity of fighters(view).filter((each) => close.has(each))) {
    const [at, edge] = [rig.project(poses.at(entity)), aggroEdgeOf(frame, entity)];
    if (!at) continue;
    context.fillStyle = INK.faint;
    context.fillRect(at.x - width / 2, at.y + 0.7 * radius, width, height);
    context.fillStyle = INK.health;
    context.fillRect(at.x - width / 2, at.y + 0.7 * radius, width * frame.number('health', entity), height);
    const middle =
      edge && labels.count < MAX_NAMES && rig.project(between(poses.at(entity), poses.at(edge.from), 0.5));
    if (edge && middle && Math.hypot(middle.x - at.x, middle.y - at.y) > MIN_LABELLED_HALF_EDGE)
      labels.add(edge.reason, middle, INK.aggro);
  }
}

function drawNames(context: CanvasRenderingContext2D, view: View): void {
  const { replay, poses, frame, app, rig, hovered } = view;
  const unitsPerPixel = view.unitsPerPixel / replay.yard;
  const { lookup } = replay;
  const labels = new Labels(context);
  const radius = Math.min(40, Math.max(11, 1.7 / unitsPerPixel));
  const name = (entity: Entity, text: string, colour: string): ScreenPoint | undefined => {
    const at = poses.present[entity] ? rig.project(poses.at(entity)) : undefined;
    if (at) labels.add(text, { x: at.x, y: at.y - radius - 9 }, colour);
    return at;
  };

  const selected = lookup
    .entitiesOf(app.selection)
    .flatMap((entity) => [entity, ...(frame ? unitsOf(frame, entity) : [])])
    .filter((entity) => view.sight.unitsPerPixelOf(entity) > 0);
  const marked = new Set([...selected.slice(0, MAX_MARKED), ...(hovered === undefined ? [] : [hovered])]);
  for (const entity of marked) {
    const at = name(entity, lookup.titleOf(lookup.catalogue.entities[entity].id, frame), INK.selection);
    if (!at) continue;
    context.strokeStyle = entity === hovered ? INK.dim : INK.selection;
    context.beginPath();
    context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
    context.stroke();
  }
  drawFights(context, view, labels, radius);
  for (const { from, to, label, colour } of taskArrows(view).slice(0, MAX_NAMES)) {
    const middle = rig.project(between(from, to, 0.5));
    if (middle) labels.add(label, middle, colour);
  }
  for (const shape of shownShapes(view)) {
    const at = shape.text && anchorOf(shape, view);
    const seen = at && labels.count < MAX_NAMES && rig.project(at);
    const below = shape.points.length > 0 ? 0 : radius + 9;
    if (seen) labels.add(shape.text ?? '', { x: seen.x, y: seen.y + below }, colourOf(shape));
  }
  for (const player of lookup.players)
    if (!marked.has(player)) name(player, lookup.nameOf(player), INK.selection);
  const paths = [...selectedPaths(view)].flatMap((path) => lookup.pathAt(path, frame?.tick) ?? []);
  for (const { nodes, flies } of paths) {
    for (const node of nodes) {
      const at = rig.project(flies ? node : onGround(replay, node));
      if (at) labels.add(`${node.point}`, { x: at.x, y: at.y + 13 }, INK.path);
    }
  }
  if (!isOn({ replay, app }, NAMES) || !frame || unitsPerPixel > NAMES_UNITS_PER_PIXEL) return;
  const limit = labels.count + MAX_NAMES;
  for (const entity of view.sight.detailed) {
    if (labels.count >= limit) break;
    const isCrowded = frame.number('slot', entity) > 0 && unitsPerPixel > FOLLOWER_NAMES_UNITS_PER_PIXEL;
    if (!isCrowded && !marked.has(entity)) name(entity, lookup.nameOf(entity, frame), INK.text);
  }
}

function drawAxesAndScale(
  context: CanvasRenderingContext2D,
  { replay, rig }: View,
  unitsPerPixel: number,
): void {
  const { axes, unit, north, mirrored } = replay.manifest.space;
  const origin = { x: context.canvas.clientWidth - 46, y: context.canvas.clientHeight - 44 };
  context.strokeStyle = context.fillStyle = INK.text;
  context.shadowColor = INK.world;
  context.shadowBlur = 4;
  context.beginPath();
  axes.slice(0, 2).forEach((name, axis) => {
    const { x, y } = rig.screenDirection({ x: 1 - axis, y: axis, z: 0 });
    context.moveTo(origin.x, origin.y);
    context.lineTo(origin.x + 22 * x, origin.y + 22 * y);
    // North is up the map, which a mirrored y runs down.
    const side = 'xy'[axis] === north ? (mirrored && north === 'y' ? ' S' : ' N') : '';
    context.fillText(`+${name}${side}`, origin.x + 32 * x, origin.y + 32 * y);
  });
  const length = roundStep(50 * unitsPerPixel);
  const [right, level] = [origin.x - 50, origin.y + 30];
  const left = right - length / unitsPerPixel;
  context.moveTo(left, level - 4);
  context.lineTo(left, level);
  context.lineTo(right, level);
  context.lineTo(right, level - 4);
  context.stroke();
  context.fillText(`${formatNumber(length)} ${unit}`, (left + right) / 2, level - 10);
}

export function drawAnnotations(
  context: CanvasRenderingContext2D,
  view: View,
  unitsPerPixel = view.unitsPerPixel,
): void {
  context.textAlign = 'center';
  context.lineWidth = 1.25;
  drawNames(context, view);
  drawAxesAndScale(context, view, unitsPerPixel);
}
