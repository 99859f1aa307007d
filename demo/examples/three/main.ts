import { TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { attachThree } from 'tension-engine/three';
import {
  ACESFilmicToneMapping,
  MathUtils,
  PerspectiveCamera,
  Timer,
  WebGLRenderer,
  WebGLRenderTarget,
  HalfFloatType,
} from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { byId, StatusPanel, setText } from '../common/status-panel.js';
import { buildHall, HALL_LENGTH } from './hall.js';

const { scene, crystal, flames } = buildHall();
const camera = new PerspectiveCamera(58, 1, 0.1, 80);
camera.position.set(0, 1.7, HALL_LENGTH);

const renderer = new WebGLRenderer({ canvas: byId<HTMLCanvasElement>('view') });
renderer.toneMapping = ACESFilmicToneMapping;
const composer = new EffectComposer(
  renderer,
  new WebGLRenderTarget(1, 1, { type: HalfFloatType, samples: 4 }),
);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new OutputPass());

export const bus = new TensionBus();
const panel = new StatusPanel(bus);
const lighting = attachThree(bus, composer);
lighting.addLight(crystal, { radius: 0.55, color: '#a0e8ff' });
for (const flame of flames) lighting.addLight(flame, { radius: 0.2, color: '#ffb060', flicker: 0.5 });
lighting.focus(crystal);
panel.control({ lighting, audio: new TensionAudio(bus) });
bus.bind('nearness', () => 1 - camera.position.z / HALL_LENGTH);

function fit(): void {
  const { clientWidth: width, clientHeight: height } = byId('stage');
  const ratio = Math.min(devicePixelRatio, 2);
  renderer.setSize(width * ratio, height * ratio, false);
  composer.setSize(width * ratio, height * ratio);
  camera.aspect = width / height;
  camera.updateProjectionMatrix();
}
fit();
addEventListener('resize', fit);

const walk = byId<HTMLInputElement>('walk');
const timer = new Timer();
renderer.setAnimationLoop(() => {
  const seconds = Math.min(timer.update().getDelta(), 0.5);
  const share = walk.valueAsNumber / 100;
  const goal = HALL_LENGTH * (1 - share);
  camera.position.z = panel.motion ? MathUtils.damp(camera.position.z, goal, 1.6, seconds) : goal;
  camera.lookAt(crystal.position);
  walk.style.setProperty('--fill', String(share));
  setText('distance', `${Math.round(camera.position.distanceTo(crystal.position))} m`);

  const { value } = bus.update(seconds);
  if (panel.motion) crystal.rotation.y += seconds * (0.2 + value);
  composer.render();
});
