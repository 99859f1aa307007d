import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { AUTOPLAY, launchOptions, SOFTWARE_WEBGPU } from './scripts/browser.mjs';
import { alias, manifest, root } from './scripts/entries.mjs';

// Listed up front, because Vite reloads the page in mid-test when it meets a new dependency.
const browserDependencies = [
  ...Object.keys(manifest.dependencies),
  'fast-check',
  'tone',
  'gsap',
  'pixi.js',
  'pixi-filters',
  'phaser',
  'phaser3',
  'three',
  'three/addons/postprocessing/EffectComposer.js',
  'three/addons/postprocessing/OutputPass.js',
  'three/addons/postprocessing/Pass.js',
  'three/addons/postprocessing/RenderPass.js',
];

export default defineConfig({
  cacheDir: process.env.VITE_CACHE_DIR,
  resolve: { alias },
  test: {
    root,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The groups run one after another, so that real-time sound never competes with software rendering.
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/**/*.{browser,e2e}.test.ts'],
          isolate: false,
          sequence: { groupOrder: 0 },
        },
      },
      {
        extends: true,
        optimizeDeps: { include: browserDependencies },
        test: {
          name: 'browser',
          include: ['tests/**/*.browser.test.ts'],
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            provider: playwright({ launchOptions: launchOptions([...AUTOPLAY, ...SOFTWARE_WEBGPU]) }),
            instances: [{ browser: 'chromium' }],
          },
        },
      },
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['tests/**/*.e2e.test.ts'],
          fileParallelism: false,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
