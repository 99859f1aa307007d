import { availableParallelism } from 'node:os';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import type { ProjectConfig } from 'vitest/node';
import { AUTOPLAY, launchOptions, SOFTWARE_WEBGPU } from './scripts/browser.mjs';
import { alias, manifest, root } from './scripts/entries.mjs';
import { worklets } from './scripts/worklets.mjs';

const notForBrowsers = ['@exodus/bytes', 'sirv', 'write-file-atomic', 'ws'];
// Listed up front, because Vite reloads the page in mid-test when it meets a new dependency.
const dependencies = [
  ...Object.keys(manifest.dependencies).filter((name) => !notForBrowsers.includes(name)),
  '@exodus/bytes/encoding-browser.js',
  'fast-check',
  'spessasynth_core',
  'tone',
  'gsap',
  'gsap/gsap-core',
  'pixi.js',
  'pixi.js/advanced-blend-modes',
  'pixi-filters',
  '@pixi/sound',
];
const otherEngines = [
  'phaser',
  'phaser3',
  'howler',
  'postprocessing',
  'three',
  'three/addons/postprocessing/EffectComposer.js',
  'three/addons/postprocessing/OutputPass.js',
  'three/addons/postprocessing/Pass.js',
  'three/addons/postprocessing/RenderPass.js',
];

// These mostly wait on a running AudioContext. They get a core of their own, beside the Node tests.
const realTime = [
  'tests/together.browser.test.ts',
  'tests/audio/{tension-audio,call-sequences}.browser.test.ts',
  'tests/audio/playback/*.browser.test.ts',
  'tests/visual/sync/*.browser.test.ts',
];

// The example pages load four engines, so they have a command of their own: `npm run test:examples`.
const examples = ['tests/demo/examples*.e2e.test.ts'];

// Vitest's default leaves a core free, which on two cores halves the speed.
const maxWorkers = Math.min(4, availableParallelism());

function inChromium(include: string[], test: ProjectConfig): TestProjectInlineConfiguration {
  const provider = playwright({ launchOptions: launchOptions([...AUTOPLAY, ...SOFTWARE_WEBGPU]) });
  const instances = [{ browser: 'chromium' as const }];
  return {
    extends: true,
    optimizeDeps: { include, entries: [] },
    test: {
      ...test,
      browser: { enabled: true, headless: true, screenshotFailures: false, provider, instances },
    },
  };
}

function drivingChromium(
  name: string,
  groupOrder: number,
  files: ProjectConfig,
): TestProjectInlineConfiguration {
  const globalSetup = 'tests/demo/build-once.ts';
  return {
    extends: true,
    test: { ...files, name, globalSetup, fileParallelism: false, sequence: { groupOrder } },
  };
}

/** `npm test` runs in quick mode, which leaves the slow files to `npm run test:slow`. */
function forMode(mode: string, projects: TestProjectInlineConfiguration[]): TestProjectInlineConfiguration[] {
  if (mode !== 'quick') return projects;
  return projects.map(({ test, ...project }) => ({
    ...project,
    test: { ...test, exclude: [...(test?.exclude ?? []), '**/*.slow.*'] },
  }));
}

export default defineConfig(({ mode }) => ({
  cacheDir: process.env.VITE_CACHE_DIR,
  resolve: { alias },
  plugins: [worklets()],
  test: {
    root,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The groups run one after another, so that real-time sound never competes with software rendering.
    // They count from 1, since Vitest moves one-worker projects of group 0 to the end.
    projects: forMode(mode, [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/**/*.{browser,e2e,godot}.test.ts'],
          isolate: false,
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
        },
      },
      inChromium([...dependencies, ...otherEngines], {
        name: 'browser',
        include: ['tests/**/*.browser.test.ts'],
        exclude: realTime,
        maxWorkers,
        sequence: { groupOrder: 2 },
      }),
      inChromium(dependencies, {
        name: 'real-time',
        include: realTime,
        fileParallelism: false,
        sequence: { groupOrder: 1 },
      }),
      drivingChromium('e2e', 3, { include: ['tests/**/*.e2e.test.ts'], exclude: examples }),
      drivingChromium('examples', 4, { include: examples }),
      {
        extends: true,
        test: {
          name: 'godot',
          include: mode === 'godot' ? ['tests/**/*.godot.test.ts'] : [],
          testTimeout: 600_000,
          hookTimeout: 600_000,
          fileParallelism: false,
          sequence: { groupOrder: 5 },
        },
      },
    ]),
  },
}));
