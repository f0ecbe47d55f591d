import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import type { Mesh } from 'three/src/Three.Core.js';
import { InputError } from '../../core/base/errors.ts';
import { MAX_LEVEL_TRIANGLES } from '../../core/ground/levels/level-mesh.ts';
import { decodeText } from '../files/text.ts';

/** Only the vertices and faces, checked: the loader would make NaN of a fault, and say nothing. */
function shapeIn(text: string, file: string): string {
  let [vertices, triangles] = [0, 0];
  const lines = text.split('\n').map((whole, i) => {
    const refuse = (reason: string): never => {
      throw new InputError(reason, { file, line: i + 1 });
    };
    const [keyword, ...words] = whole.replace(/#.*/, '').trim().split(/\s+/);
    if (keyword === 'v') {
      // Exporters that follow the user's locale write decimal commas.
      const [x, y, z] = words.map((word) => Number(word.replace(',', '.')));
      if (![x, y, z].every(Number.isFinite))
        refuse(`a vertex needs three numbers, and has "${words.join(' ').slice(0, 60)}"`);
      vertices++;
      return `v ${x} ${y} ${z}`;
    }
    if (keyword !== 'f') return '';
    const corners = words.map((word) => Number(word.split('/')[0]));
    const stray = corners.findIndex(
      (index) => !Number.isInteger(index) || index === 0 || Math.abs(index) > vertices,
    );
    if (corners.length < 3) refuse('a face needs three corners');
    if (stray >= 0)
      refuse(
        `a face has the corner "${words[stray].slice(0, 60)}", and there are ${vertices} vertices before it`,
      );
    if ((triangles += corners.length - 2) > MAX_LEVEL_TRIANGLES)
      refuse(`it has more than ${MAX_LEVEL_TRIANGLES} triangles, which is the limit`);
    return `f ${corners.join(' ')}`;
  });
  return triangles > 0 ? lines.join('\n') : '';
}

/** The corners of its triangles. Its materials are not looked for. */
export function readObj(bytes: Uint8Array, file: string): Float32Array {
  const [mesh] = new OBJLoader().parse(shapeIn(decodeText(bytes, file).replaceAll('\\\n', ' '), file))
    .children as (Mesh | undefined)[];
  return Float32Array.from(mesh?.geometry.attributes.position.array ?? []);
}
