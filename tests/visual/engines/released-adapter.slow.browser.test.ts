import { Look, lookShader } from 'tension-engine/visual';
import { describe, expect, it, onTestFinished } from 'vitest';
import { useClock } from '../support/clock.js';
import { play } from './contract.js';
import { itLimitsFlashes } from './flashes.js';
import { busAt, CHART, distance, HEIGHT, model, readGl, type Rig, WIDTH } from './rig.js';

// Written against version 0.1, as its manual says to. Do not bring it up to date: it stands for users' adapters.
function attachMine(bus, gl: WebGLRenderingContext, options) {
  const pass = { enabled: false, program: gl.createProgram() };
  const look = new Look(bus, options, { name: 'attachMine', onDispose: () => (pass.enabled = false) });
  const vertex = `attribute vec2 corner; varying vec2 place;
    void main() { place = corner * vec2(0.5, -0.5) + 0.5; gl_Position = vec4(corner, 0.0, 1.0); }`;
  const fragment = `
    precision highp float;
    uniform sampler2D picture;
    uniform bool enabled;
    varying vec2 place;
    vec4 tensionSource(vec2 at) { return texture2D(picture, at); }
    ${lookShader(look.quality)}
    void main() { gl_FragColor = enabled ? tensionLight(place) : tensionSource(place); }`;
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(pass.program, shader);
  }
  gl.linkProgram(pass.program);
  const draw = () => {
    look.refresh();
    pass.enabled = !look.neutral;
    gl.useProgram(pass.program);
    gl.uniform1i(gl.getUniformLocation(pass.program, 'enabled'), Number(pass.enabled));
    gl.uniform4fv(gl.getUniformLocation(pass.program, 'uLook'), look.uniforms);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
  return { lighting: look.handle, draw };
}

async function createRig(): Promise<Rig> {
  const gl = new OffscreenCanvas(WIDTH, HEIGHT).getContext('webgl', { antialias: false })!;
  onTestFinished(() => gl.getExtension('WEBGL_lose_context')!.loseContext());
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
    gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
  let adapter: ReturnType<typeof attachMine>;
  return {
    attach: (bus, options) => (adapter = attachMine(bus, gl, options)).lighting,
    show: (pixels) =>
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, WIDTH, HEIGHT, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels),
    render: () => (adapter.draw(), readGl(gl)),
  };
}

describe('an adapter written against version 0.1', () => {
  it('draws every level and a mood as the built-in adapters do', async () => {
    const rig = await createRig();
    const clock = useClock();
    rig.show(CHART);
    const bus = busAt(1);
    rig.attach(bus, { flashes: false });
    for (const level of [1, 2, 3, 4, 5]) {
      bus.setTension(level);
      if (level === 5) bus.setMood('underwater');
      const frame = play(rig, bus, clock, 3);
      expect(distance(frame, model(bus, CHART, { flashes: false })), `level ${level}`).toBeLessThanOrEqual(1);
    }
  });

  itLimitsFlashes(createRig, 7);
});
