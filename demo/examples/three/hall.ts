import * as THREE from 'three';
import { seeded } from '../common/random.js';

/** The walk runs from this z to 0, a few steps short of the crystal. */
export const HALL_LENGTH = 24;
const BAY = 5;
const CRYSTAL = new THREE.Vector3(0, 2.7, -6);
const TORCH_COLOR = new THREE.Color('#ffab5e');
const CRYSTAL_COLOR = new THREE.Color('#7fe0ff');

const bays = Array.from({ length: 8 }, (_, i) => 24 - i * BAY);
const torches = bays
  .slice(0, 6)
  .flatMap((z) => [-1, 1].map((side) => new THREE.Vector3(side * 2.3, 2.3, z + 0.3)));

/** The light that falls on a face. It is worked out once for each stone, so the hall runs on any machine. */
function lightAt(place: THREE.Vector3, normal: THREE.Vector3): THREE.Color {
  const light = new THREE.Color('#5c688c').multiplyScalar(0.55 + 0.2 * normal.y + 0.15 * normal.z);
  const add = (from: THREE.Vector3, color: THREE.Color, power: number): void => {
    const toward = from.clone().sub(place);
    const strength = power / (1.5 + toward.lengthSq()) ** 1.25;
    light.add(color.clone().multiplyScalar(strength * Math.max(0.06, toward.normalize().dot(normal))));
  };
  for (const torch of torches) add(torch, TORCH_COLOR, 5);
  add(CRYSTAL, CRYSTAL_COLOR, 22);
  return light;
}

/** All the stonework as one mesh. */
function masonry(): THREE.Mesh {
  const random = seeded(11);
  const positions: number[] = [];
  const colors: number[] = [];
  const lay = (stone: THREE.BufferGeometry, shade = 0.3): void => {
    const { position, normal } = stone.toNonIndexed().attributes;
    const tone = shade * (0.75 + random() * 0.5);
    for (let i = 0; i < position!.count; i++) {
      const place = new THREE.Vector3().fromBufferAttribute(position!, i);
      positions.push(...place);
      colors.push(
        ...lightAt(place, new THREE.Vector3().fromBufferAttribute(normal!, i)).multiplyScalar(tone),
      );
    }
  };
  const block = (width: number, height: number, depth: number): THREE.BufferGeometry =>
    new THREE.BoxGeometry(width, height, depth);
  const slab = (width: number, height: number): THREE.BufferGeometry =>
    new THREE.PlaneGeometry(width, height);

  for (let z = -12; z < 27; z += 1.2) {
    for (let x = -4; x <= 4; x++)
      lay(
        slab(1.16, 1.16)
          .rotateX(-Math.PI / 2)
          .translate(x * 1.2, 0, z),
        Math.abs(x) === 1 ? 0.25 : 0.5,
      );
    for (let row = 0; row < 13; row++) {
      for (const side of [-1, 1])
        lay(
          slab(1.16, 0.66)
            .rotateY((-side * Math.PI) / 2)
            .translate(side * 5.4, row * 0.7 + 0.35, z + (row % 2) * 0.6),
        );
    }
  }
  for (let row = 0; row < 13; row++) {
    for (let x = -5; x <= 4; x++)
      lay(slab(1.16, 0.66).translate(x * 1.2 + (row % 2) * 0.6, row * 0.7 + 0.35, -12));
  }
  for (const z of bays) {
    for (const side of [-1, 1]) {
      for (const y of [0.2, 3.85]) lay(block(1.2, 0.4, 1.2).translate(side * 3.2, y, z));
      for (let drum = 0; drum < 5; drum++)
        lay(new THREE.CylinderGeometry(0.42, 0.42, 0.64, 12).translate(side * 3.2, 0.72 + drum * 0.66, z));
    }
    for (let i = 0; i < 15; i++)
      lay(
        block(0.8, 0.7, 0.9)
          .translate(3.2, 0, 0)
          .rotateZ(((i + 0.5) / 15) * Math.PI)
          .translate(0, 4.05, z),
        0.5,
      );
  }
  for (const { x, y, z } of torches) {
    lay(new THREE.CylinderGeometry(0.17, 0.04, 0.3, 6).translate(x, y - 0.3, z), 0.05);
    lay(block(0.6, 0.05, 0.05).translate(x * 1.13, y - 0.4, z), 0.05);
  }
  for (let step = 0; step < 3; step++) {
    const radius = 2.4 - step * 0.6;
    lay(new THREE.CylinderGeometry(radius, radius, 0.24, 8).translate(0, 0.12 + step * 0.24, CRYSTAL.z));
  }
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ vertexColors: true }));
}

function haloTexture(): THREE.Texture {
  const brush = new OffscreenCanvas(64, 64).getContext('2d')!;
  const gradient = brush.createRadialGradient(32, 32, 0, 32, 32, 32);
  for (let i = 0; i <= 10; i++) gradient.addColorStop(i / 10, `rgb(255 255 255 / ${(1 - i / 10) ** 4})`);
  brush.fillStyle = gradient;
  brush.fillRect(0, 0, 64, 64);
  return new THREE.CanvasTexture(brush.canvas);
}

export function buildHall(): { scene: THREE.Scene; crystal: THREE.Object3D; flames: THREE.Object3D[] } {
  const scene = new THREE.Scene().add(masonry());
  scene.background = new THREE.Color('#20253a');
  scene.fog = new THREE.Fog('#20253a', 8, 60);

  const map = haloTexture();
  const shine = (place: THREE.Vector3, color: THREE.Color, size: number): void => {
    const blending = THREE.AdditiveBlending;
    const halo = new THREE.Sprite(
      new THREE.SpriteMaterial({ map, color, blending, fog: false, depthWrite: false }),
    );
    halo.position.copy(place);
    halo.scale.setScalar(size);
    scene.add(halo);
  };
  const fire = new THREE.MeshBasicMaterial({ color: TORCH_COLOR.clone().multiplyScalar(5) });
  const flames = torches.map((torch) => {
    const flame = new THREE.Mesh(new THREE.OctahedronGeometry(0.11).scale(1, 2.2, 1), fire);
    flame.position.copy(torch);
    shine(torch, TORCH_COLOR, 2.2);
    return flame;
  });

  const facets = new THREE.MeshPhongMaterial({
    color: CRYSTAL_COLOR,
    emissive: '#38b4e0',
    flatShading: true,
    fog: false,
  });
  const crystal = new THREE.Mesh(new THREE.OctahedronGeometry(0.85).scale(1, 1.8, 1), facets);
  for (let i = 0; i < 9; i++) {
    const shard = new THREE.OctahedronGeometry(0.1)
      .scale(1, 2.4, 1)
      .translate(1.6, Math.sin(i * 2.4) * 0.7, 0);
    crystal.add(new THREE.Mesh(shard.rotateY((i / 9) * Math.PI * 2), facets));
  }
  crystal.position.copy(CRYSTAL);
  crystal.rotation.y = 0.5;
  shine(CRYSTAL.clone().setZ(CRYSTAL.z - 1), CRYSTAL_COLOR, 10);
  const key = new THREE.DirectionalLight('#ffffff', 14);
  key.position.set(-3, 2, 0.8);
  return { scene: scene.add(crystal, key, ...flames), crystal, flames };
}
