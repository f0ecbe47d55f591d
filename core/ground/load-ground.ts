import { InputError } from '../base/errors.ts';
import type { Notices } from '../base/notices.ts';
import type { GroundFile, GroundParts } from './formats/format.ts';
import { groundFormatOf } from './formats/registry.ts';
import { Ground } from './ground.ts';
import { misfitsIn } from './misfits.ts';

export type { GroundFile };

export function noteRemarks(ground: Ground | undefined, notices: Notices): void {
  for (const { level, title, text, file } of ground?.parts.remarks ?? [])
    notices.add(level, title, text, file === undefined ? undefined : { file });
}

/** Undefined when the files hold nothing to stand on. */
export function loadGround(files: readonly GroundFile[], isOther = false): Ground | undefined {
  const parts: GroundParts = {
    space: { axes: ['x', 'y', 'z'], unit: 'yd', north: 'x' },
    overlays: [],
    meshes: [],
    navmesh: [],
    remarks: [],
  };
  const known = files.map((file) => ({ file, format: groundFormatOf(file) }));
  for (const { file, format } of known.sort(
    (a, b) => Number(!a.format?.isSettings) - Number(!b.format?.isSettings),
  )) {
    if (!format) throw new InputError('it is not ground that Spoor reads', { file: file.name, offset: 0 });
    format.read(parts, file.bytes, file.name);
  }
  const { base, tiles, navmesh, overlays, meshes, level } = parts;
  if (!base && overlays.length > 0) {
    const reason =
      'an overlay only changes a grid. Open its .aimesh_ngrid or .LSGNGRID first, or together with it';
    throw new InputError(reason, { file: overlays[0].name });
  }
  const hasTiles = tiles !== undefined || navmesh.length > 0;
  if (base && hasTiles)
    throw new InputError("a grid and a server's tiles cannot be one ground", { file: base.file });
  if (level && (base || tiles || meshes.length > 0 || (navmesh.length > 0 && !parts.navmeshAxes)))
    throw new InputError("a level cannot be one ground with a grid or a server's tiles", {
      file: files[0].name,
    });
  parts.remarks.push(...misfitsIn(parts));
  return base || hasTiles || level || meshes.length > 0
    ? new Ground(parts, isOther ? undefined : loadGround(parts.against ?? [], true))
    : undefined;
}
