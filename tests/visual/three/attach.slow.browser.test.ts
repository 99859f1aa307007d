import { attachThree } from 'tension-engine/three';
import * as THREE from 'three';
import { FullScreenQuad, Pass } from 'three/addons/postprocessing/Pass.js';
import type { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { describe, expect, it } from 'vitest';
import { countCalls, itBehavesAsAnAdapter, itRunsTheShader, itShakes, play } from '../engines/contract.js';
import { itLimitsFlashes } from '../engines/flashes.js';
import { busAt, CHART, crop, distance, model, paint, WIDTH } from '../engines/rig.js';
import { itSparesTheShadows } from '../engines/shadows.js';
import { useClock } from '../support/clock.js';
import { itFindsObjects } from './objects.js';
import { threeRig, type ThreeRig } from './rig.js';

/** A game's own pass, which like a ShaderPass needs one program for the screen and another for a buffer. */
class OwnPass extends Pass {
  readonly material: THREE.ShaderMaterial;
  readonly #quad: FullScreenQuad;

  constructor(result = 'color', name = '') {
    super();
    this.material = new THREE.ShaderMaterial({
      name,
      uniforms: { map: { value: null } },
      vertexShader: 'varying vec2 at; void main() { at = uv; gl_Position = vec4(position, 1.0); }',
      fragmentShader: `uniform sampler2D map; varying vec2 at;
        void main() { vec4 color = texture2D(map, at); gl_FragColor = ${result}; }`,
    });
    this.#quad = new FullScreenQuad(this.material);
  }

  override render(
    renderer: THREE.WebGLRenderer,
    write: THREE.WebGLRenderTarget,
    read: THREE.WebGLRenderTarget,
  ) {
    this.material.uniforms.map!.value = read.texture;
    renderer.setRenderTarget(this.renderToScreen ? null : write);
    this.#quad.render(renderer);
  }
}

/** Each sets a chain up around the call of `attach`. */
const CHAINS: Record<string, (rig: ThreeRig, attach: () => void) => void> = {
  'before the OutputPass'({ composer, output }, attach) {
    composer.removePass(output);
    attach();
    composer.addPass(output);
  },
  'between the OutputPass and a later pass'({ composer }, attach) {
    attach();
    composer.addPass(new OwnPass());
  },
  'after a pass that follows the OutputPass'({ composer }, attach) {
    composer.addPass(new OwnPass());
    attach();
  },
  'with no OutputPass'({ composer, output }, attach) {
    composer.removePass(output);
    attach();
  },
  'with the OutputPass switched off'({ output }, attach) {
    output.enabled = false;
    attach();
  },
  'after a gamma correction'({ composer, output }, attach) {
    composer.removePass(output);
    composer.addPass(new OwnPass('sRGBTransferOETF(color)', 'GammaCorrectionShader'));
    attach();
  },
};

describe('attachThree', () => {
  itBehavesAsAnAdapter(threeRig);
  itSparesTheShadows(threeRig);
  itShakes(threeRig);
  itFindsObjects(threeRig);
  itRunsTheShader(threeRig);
  itLimitsFlashes(threeRig, 5);

  it.each(Object.entries(CHAINS))(
    'draws the same colours %s, and compiles nothing as it comes on',
    async (_, setUp) => {
      const rig = await threeRig();
      const clock = useClock();
      const bus = busAt(2);
      setUp(rig, () => rig.attach(bus, { flashes: false }));
      rig.render();
      const links = countCalls(rig.gl, 'linkProgram');
      expect(distance(play(rig, bus, clock, 0.3), CHART)).toBeLessThanOrEqual(1);
      bus.setTension(4);
      const frame = play(rig, bus, clock, 3);
      expect(distance(frame, model(bus, CHART, { flashes: false }))).toBeLessThanOrEqual(1);
      expect(links()).toBe(0);
    },
  );

  it('lights the tone-mapped picture, with an OutputPass or without, in either output colour space', async () => {
    const rig = await threeRig();
    useClock();
    rig.renderer.toneMapping = THREE.ACESFilmicToneMapping;
    rig.material.color.setScalar(3);
    const bus = busAt(4);
    for (const colorSpace of [THREE.SRGBColorSpace, THREE.LinearSRGBColorSpace]) {
      for (const enabled of [true, false]) {
        rig.renderer.outputColorSpace = colorSpace;
        rig.output.enabled = enabled;
        const plain = rig.render();
        const lighting = rig.attach(bus);
        expect(distance(rig.render(), model(bus, plain))).toBeLessThanOrEqual(2);
        lighting.dispose();
      }
    }
  });

  it('hands light above white on to a later tone mapping', async () => {
    const rig = await threeRig();
    useClock();
    rig.renderer.toneMapping = THREE.ReinhardToneMapping;
    rig.material.color.setScalar(8);
    const plain = rig.render();
    CHAINS['before the OutputPass']!(rig, () => rig.attach(busAt(2)));
    expect(distance(rig.render(), plain)).toBeLessThanOrEqual(1);
  });

  it('never drops or misencodes the frame on which it stands aside or steps in', async () => {
    const rig = await threeRig();
    const bus = busAt(2);
    const lighting = rig.attach(bus, { flashes: false });
    // Time passes at every look at the clock, as it does between the passes of a real frame.
    const clock = useClock();
    performance.now = () => (clock.advance(0.03), clock.now * 1000);
    bus.setTension(2.05);
    bus.update(1);
    for (let frame = 0; frame < 120; frame++) {
      if (frame % 20 === 0) lighting.set({ intensity: frame % 40 ? 0 : 1 });
      expect(distance(rig.render(), CHART)).toBeLessThan(50);
    }
  });

  it('follows the size and pixel ratio of the composer', async () => {
    const rig = await threeRig();
    useClock();
    const bus = busAt(5);
    const lighting = rig.attach(bus);
    rig.render();
    rig.renderer.setPixelRatio(2);
    rig.composer.setPixelRatio(2);
    const lit = rig.render();
    lighting.dispose();
    expect(distance(lit, model(bus, rig.render(), {}, WIDTH * 2))).toBeLessThanOrEqual(2);
  });

  it('keeps alpha on a transparent canvas', async () => {
    const rig = await threeRig({ alpha: true });
    useClock();
    Object.assign(rig.material, { transparent: true, opacity: 0.5 });
    const alphas = () => [...new Set(rig.render().filter((_, i) => i % 4 === 3))];
    // A RenderPass clears to opaque black on its very first frame.
    rig.render();
    const before = alphas();
    expect(Math.max(...before)).toBeLessThan(130);
    rig.attach(busAt(4));
    expect(alphas()).toEqual(before);
  });

  it.each([true, false])(
    'leaves a blended, antialiased scene as it was under a faint look (OutputPass: %s)',
    async (enabled) => {
      const rig = await threeRig({ alpha: true, antialias: true });
      useClock();
      rig.output.enabled = enabled;
      rig.renderer.toneMapping = THREE.ACESFilmicToneMapping;
      Object.assign(rig.material, { transparent: true, opacity: 0.5 });
      const { scene } = rig.composer.passes[0] as RenderPass;
      [THREE.NormalBlending, THREE.AdditiveBlending].forEach((blending, i) => {
        const material = new THREE.MeshBasicMaterial({
          color: 0xff8040,
          transparent: true,
          opacity: 0.4,
          blending,
          toneMapped: !i,
        });
        scene.add(new THREE.Mesh(new THREE.PlaneGeometry(1, 0.6), material).rotateZ(0.4 + i).translateZ(0.5));
      });
      rig.render();
      const plain = rig.render();
      for (const options of [{ intensity: 0 }, { intensity: 0.0001 }]) {
        const lighting = rig.attach(busAt(3), options);
        for (let frame = 0; frame < 2; frame++) expect(distance(rig.render(), plain)).toBeLessThanOrEqual(2);
        lighting.dispose();
      }
    },
  );

  it('follows an object through a perspective camera, and not behind it or out of the scene', async () => {
    const rig = await threeRig();
    const clock = useClock();
    const pass = rig.composer.passes[0] as RenderPass;
    pass.scene.clear().background = new THREE.Color('#808080');
    const camera = (pass.camera = new THREE.PerspectiveCamera(90, WIDTH / 36));
    const torch = new THREE.Object3D().translateX(1);
    const holder = new THREE.Group().add(torch).translateY(2.5).translateX(5.5);
    pass.scene.add(holder);
    camera.position.set(1.5, 0, 5);
    const bus = busAt(5, { pulse: [[0, 0]], flash: { strength: [[0, 0]] } });
    rig.attach(bus).addLight(torch, { radius: 0.3 });
    const greenAt = (x: number, y: number) => crop(play(rig, bus, clock, 0.75), [x, y, 1, 1])[1];
    expect(greenAt(50, 9)).toBeGreaterThan(124);
    camera.rotateZ(Math.PI);
    expect([greenAt(14, 27) > 124, greenAt(50, 9) < 60]).toEqual([true, true]);
    const unlit = model(
      bus,
      paint(() => [128, 128, 128]),
    );
    camera.position.z = -5;
    expect(distance(play(rig, bus, clock, 0.75), unlit)).toBeLessThanOrEqual(1);
    camera.position.z = 5;
    holder.removeFromParent();
    expect(distance(play(rig, bus, clock, 0.75), unlit)).toBeLessThanOrEqual(1);
  });

  it('can be switched off and disposed as any pass, and frees its program', async () => {
    const { composer, renderer, ...rig } = await threeRig();
    useClock();
    rig.render();
    const programs = renderer.info.programs!.length;
    rig.attach(busAt(5));
    const after = new OwnPass();
    composer.passes[2]!.enabled = false;
    expect(distance(rig.render(), CHART)).toBe(0);
    composer.passes[2]!.enabled = true;
    expect(distance(rig.render(), CHART)).toBeGreaterThan(100);
    expect(renderer.info.programs).toHaveLength(programs + 1);

    composer.addPass(after);
    const visited = [];
    for (const pass of composer.passes) if (visited.push(pass) === 3) pass.dispose();
    expect(visited.at(-1)).toBe(after);
    await Promise.resolve();
    expect(composer.passes).toHaveLength(3);
    expect(renderer.info.programs).toHaveLength(programs);
  });

  it('says that it needs a composer', async () => {
    const { renderer } = await threeRig();
    for (const wrong of [renderer, undefined])
      expect(() => attachThree(busAt(1), wrong as never)).toThrow(
        /attachThree: composer: expected an EffectComposer/,
      );
  });
});
