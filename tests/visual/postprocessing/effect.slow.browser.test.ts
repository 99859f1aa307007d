import * as PP from 'postprocessing';
import { TensionEffect } from 'tension-engine/postprocessing';
import { attachThree } from 'tension-engine/three';
import { HalfFloatType, UnsignedByteType } from 'three';
import { describe, expect, it } from 'vitest';
import { itBehavesAsAnAdapter, itRunsTheShader } from '../engines/contract.js';
import { itLimitsFlashes } from '../engines/flashes.js';
import { busAt, distance, model, readGl } from '../engines/rig.js';
import { itSparesTheShadows } from '../engines/shadows.js';
import { useClock } from '../support/clock.js';
import { itFindsObjects } from '../three/objects.js';
import { threeRig } from '../three/rig.js';

/** The scene of the three.js rig, under the other composer. Each lighting joins the one EffectPass. */
async function createRig(others: PP.Effect[] = [], frameBufferType: number = HalfFloatType) {
  const rig = await threeRig({ depth: false });
  const composer = new PP.EffectComposer(rig.renderer, { frameBufferType });
  const pass = new PP.EffectPass(rig.camera, ...others);
  composer.addPass(new PP.RenderPass(rig.scene, rig.camera));
  composer.addPass(pass);
  return {
    ...rig,
    composer,
    attach(bus, options) {
      const effect = new TensionEffect(bus, composer, options);
      pass.setEffects((others = [...others.slice(-2), effect]));
      pass.recompile();
      return effect.lighting;
    },
    addScenePass: (scene, camera) =>
      composer.addPass(
        Object.assign(new PP.RenderPass(scene, camera), { clear: false }),
        composer.passes.length - 1,
      ),
    render: () => (composer.render(), readGl(rig.gl)),
  };
}

describe('TensionEffect', () => {
  itBehavesAsAnAdapter(createRig);
  itSparesTheShadows(createRig);
  itLimitsFlashes(createRig, 9);
  itRunsTheShader(createRig, 0);
  itFindsObjects(createRig);

  it('lights what the effects before it in its pass have made, one that reads its neighbours among them', async () => {
    const rig = await createRig(
      [new PP.ChromaticAberrationEffect(), new PP.ToneMappingEffect()],
      UnsignedByteType,
    );
    useClock();
    const plain = rig.render();
    const bus = busAt(4);
    rig.attach(bus, { quality: 'high' });
    expect(distance(rig.render(), model(bus, plain))).toBeLessThanOrEqual(2);
  });

  it('and attachThree each name the composer that they need', async () => {
    const { composer } = await createRig();
    expect(() => attachThree(busAt(2), composer)).toThrow(/use TensionEffect/);
    expect(() => new TensionEffect(busAt(2), {})).toThrow(/EffectComposer from 'postprocessing'/);
  });
});
