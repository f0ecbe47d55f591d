// Colouring by height, for the shaders of meshes.
import { Vector2, Vector3 } from 'three';
import { EVEN_RAMP } from '../../../core/ground/layers/colours.ts';
import { rgba } from '../../base/colours.ts';

export const RAMP_SHADER = `
  uniform vec2 range;
  uniform vec3 ramp[${EVEN_RAMP.length}];

  vec3 colourOfHeight(float z) {
    float stop = clamp((z - range.x) / max(range.y - range.x, 1e-3), 0.0, 0.999) * ${EVEN_RAMP.length - 1}.0;
    return mix(ramp[int(stop)], ramp[int(stop) + 1], fract(stop));
  }`;

export const rampUniforms = () => ({
  range: { value: new Vector2() },
  ramp: { value: EVEN_RAMP.map((colour) => new Vector3().fromArray(rgba(colour))) },
});
