// The heavy things that a game asks for while it plays. Each is marked in the trace.
import { TensionAudio } from 'tension-engine/audio';
import { busAt, play, runningContext, sleep } from './game.js';

const bus = busAt(3);
const errors: Error[] = [];
bus.on('error', (error) => errors.push(error));
let context: AudioContext;
let audio: TensionAudio;
let baseUrl: string;

const load = (score: object) => audio.loadScore({ version: 1, sections: {}, ...score }, { baseUrl });

async function hear(section: string): Promise<void> {
  while (audio.section !== section) await sleep(0.05);
}

const JOBS: Record<string, (file: string) => Promise<unknown>> = {
  async start() {
    audio = new TensionAudio(bus, { context });
    await audio.start();
    await audio.prepare('dungeon');
  },
  biome: () => audio.prepare('horror'),
  async midi(midi) {
    await load({ sections: { arranged: { midi, arrange: true } } });
    await hear('arranged');
  },
  async soundFont(soundFont) {
    await load({ soundFont, sections: { [soundFont]: { midi: 'short.mid' } } });
    await hear(soundFont);
  },
  async stems(src) {
    const layers = Array.from({ length: 8 }, (_, i) => ({ src: `${src}?${i}`, name: `${i}`, bars: 30 }));
    await load({ sections: { stems: { bpm: 120, follow: [0.75, 1.34], layers } } });
    await hear('stems');
  },
};

export async function begin(files: string, hasWorkers: boolean): Promise<void> {
  if (!hasWorkers) Reflect.deleteProperty(globalThis, 'Worker');
  baseUrl = files;
  context = await runningContext();
  play(context, bus);
}

export async function run(label: string, job: string, file: string): Promise<void> {
  performance.mark(`begin ${label}`);
  await JOBS[job]!(file);
  await sleep(0.5);
  performance.mark(`end ${label}`);
  // A job that has failed would look cheap.
  if (errors[0]) throw errors[0];
}
