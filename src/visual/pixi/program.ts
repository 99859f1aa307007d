import { type FilterOptions, GlProgram, GpuProgram } from 'pixi.js';

/** One pass in both languages. Each defines `shade(place)`, and may call `tensionSource(place)`. */
export interface PassSource {
  name: string;
  glsl: string;
  wgsl: string;
  /** Covers the whole of its output, whatever the size of its input. */
  stretch?: boolean;
  /** GLSL for the vertex stage that defines `void relay()`, which fills varyings of the pass's own. */
  relay?: string;
}

// The input is a corner of a pooled texture. uInputClamp holds the centres of its first and last texels, and
// their sum is its size.
function glslVertex(stretch: boolean, relay: string | undefined): string {
  const corner = stretch
    ? 'aPosition'
    : '(aPosition * uOutputFrame.zw + uOutputFrame.xy) / uOutputTexture.xy';
  return `
in vec2 aPosition;
out vec2 vPlace;
out vec4 vInput;
uniform vec4 uInputClamp;
uniform vec4 uOutputFrame;
uniform vec4 uOutputTexture;
${relay ?? 'void relay() {}'}

void main() {
  relay();
  gl_Position = vec4((${corner} * 2.0 - 1.0) * vec2(1.0, uOutputTexture.z), 0.0, 1.0);
  vPlace = aPosition;
  vInput = vec4(uInputClamp.xy + uInputClamp.zw, uInputClamp.zw);
}`;
}

function glslFragment(body: string): string {
  return `precision highp float;
in vec2 vPlace;
in vec4 vInput;
out vec4 finalColor;
uniform sampler2D uTexture;

vec2 tensionTexel(vec2 place) {
  return min(place * vInput.xy, vInput.zw);
}

vec4 tensionSource(vec2 place) {
  return texture(uTexture, tensionTexel(place));
}
${body}
void main() {
  finalColor = shade(vPlace);
}`;
}

function wgsl(body: string, stretch: boolean): string {
  const corner = stretch
    ? 'aPosition'
    : '(aPosition * gfu.uOutputFrame.zw + gfu.uOutputFrame.xy) / gfu.uOutputTexture.xy';
  return `
struct GlobalFilterUniforms {
  uInputSize: vec4<f32>,
  uInputPixel: vec4<f32>,
  uInputClamp: vec4<f32>,
  uOutputFrame: vec4<f32>,
  uGlobalFrame: vec4<f32>,
  uOutputTexture: vec4<f32>,
};

@group(0) @binding(0) var<uniform> gfu: GlobalFilterUniforms;
@group(0) @binding(1) var uTexture: texture_2d<f32>;
@group(0) @binding(2) var uSampler: sampler;

struct Corner {
  @builtin(position) position: vec4<f32>,
  @location(0) place: vec2<f32>,
};

@vertex
fn mainVertex(@location(0) aPosition: vec2<f32>) -> Corner {
  return Corner(vec4f((${corner} * 2.0 - 1.0) * vec2f(1.0, gfu.uOutputTexture.z), 0.0, 1.0), aPosition);
}

fn tensionTexel(place: vec2f) -> vec2f {
  return min(place * (gfu.uInputClamp.xy + gfu.uInputClamp.zw), gfu.uInputClamp.zw);
}

fn tensionSource(place: vec2f) -> vec4f {
  return textureSample(uTexture, uSampler, tensionTexel(place));
}
${body}
@fragment
fn mainFragment(corner: Corner) -> @location(0) vec4<f32> {
  return shade(corner.place, corner.position.xy);
}`;
}

/** Pixi draws a whole chain at its poorest filter's quality, so every one of ours takes the renderer's. */
export const INHERIT = { resolution: 'inherit', antialias: 'inherit' } as const;

export function passOptions({ name, stretch = false, relay, ...body }: PassSource): FilterOptions & {
  glProgram: GlProgram;
  gpuProgram: GpuProgram;
} {
  const source = wgsl(body.wgsl, stretch);
  return {
    ...INHERIT,
    glProgram: GlProgram.from({
      name,
      vertex: glslVertex(stretch, relay),
      fragment: glslFragment(body.glsl),
    }),
    gpuProgram: GpuProgram.from({
      name,
      vertex: { source, entryPoint: 'mainVertex' },
      fragment: { source, entryPoint: 'mainFragment' },
    }),
  };
}
