// A frame is the world position of a texture's corner, and the size that it covers.
export const VERTEX_SHADER = `
  uniform vec4 sampleFrame;
  uniform vec4 cellFrame;
  uniform vec4 layerFrame;
  varying vec2 samplePlace;
  varying vec2 cellPlace;
  varying vec2 layerPlace;
  varying float height;

  void main() {
    samplePlace = (position.xy - sampleFrame.xy) / sampleFrame.zw;
    cellPlace = (position.xy - cellFrame.xy) / cellFrame.zw;
    layerPlace = (position.xy - layerFrame.xy) / layerFrame.zw;
    height = position.z;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

// Shading and contours come from textures of every sample, so coarse chunks keep the full detail.
export const FRAGMENT_SHADER = `
  uniform sampler2D slopes;
  uniform sampler2D heights;
  uniform sampler2D voids;
  uniform sampler2D layer;
  uniform sampler2D tint;
  uniform float relief;
  uniform float contourStep;
  uniform float clip;
  varying vec2 samplePlace;
  varying vec2 cellPlace;
  varying vec2 layerPlace;
  varying float height;

  void main() {
    vec3 normal = normalize(vec3(-relief * texture2D(slopes, samplePlace).xy, 1.0));
    float light = 0.44 + 0.8 * max(0.0, dot(normal, normalize(vec3(-0.5, 0.5, 0.7))));
    vec3 colour = texture2D(layer, layerPlace).rgb * light;
    #ifdef CONTOURS
      float level = texture2D(heights, samplePlace).r / contourStep;
      float perPixel = fwidth(level);
      float pixelsAway = abs(fract(level + 0.5) - 0.5) / max(perPixel, 1e-6);
      // None on level ground, and none where they would crowd into a smear.
      float strength = step(1e-4, perPixel) * (1.0 - smoothstep(0.15, 0.5, perPixel));
      colour *= 1.0 - 0.3 * strength * (1.0 - smoothstep(0.3, 1.1, pixelsAway));
    #endif
    #ifdef TINT
      vec4 tinted = texture2D(tint, cellPlace);
      colour = mix(colour, tinted.rgb, tinted.a);
    #endif
    #ifdef VOIDS
      if (texture2D(voids, cellPlace).r > 0.0) discard;
    #endif
    #ifdef CLIP
      if (height > clip) discard;
    #endif
    gl_FragColor = vec4(colour, 1.0);
  }`;
