import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { writeMidi } from 'midi-file';
import { root } from '../../scripts/entries.mjs';
import { openBank, readProgram } from '../../src/audio/styles/sampled/soundfont/open.js';
import { BANK_GAIN } from '../../src/audio/styles/sampled/soundfont/voicing.js';
import { engineRig } from '../../tests/audio/sampler/rig.js';
import { spectra } from '../../tests/audio/support/analysis-signal.js';

const RATE = 48000;
/** Each note has a slot, in hundredths of a second: silence, the note, its release, and then it is cut off. */
const [START, END, CUT, SLOT] = [8, 80, 112, 120];
const PITCHES = [43, 64, 88];
const VELOCITIES = [45, 110];
const BANDS = [63, 125, 250, 500, 1000, 2000, 4000, 8000, 16000];
/** A band matters if, in either player, it is within this many decibels of the note's strongest. */
const MATTERS = 30;
const SIZE = 2048;
/** FluidSynth's own constant gains: its pan law, the default volume of 100, and its filter with no resonance. */
const FLUID_GAIN = Math.SQRT1_2 * (100 / 127) ** 2 * 2 ** 0.25;

/** General MIDI's 128 programs at three pitches, and the 47 drums of its standard kit. */
const PROGRAMS = [
  ...Array.from({ length: 128 }, (_, program) => ({ program, isDrums: false, pitches: PITCHES })),
  ...Array.from({ length: 47 }, (_, i) => ({ program: 0, isDrums: true, pitches: [35 + i] })),
].map(({ pitches, ...program }) => ({
  ...program,
  notes: pitches.flatMap((pitch) => VELOCITIES.map((velocity) => ({ pitch, velocity }))),
}));

/** The energy of both channels in each octave, in decibels. */
function bandsOf(channels: Float32Array[], gain: number): number[] {
  const energies = BANDS.map(() => 1e-16);
  const bandOf = Array.from({ length: SIZE / 2 }, (_, i) => Math.round(Math.log2((i * RATE) / SIZE / 62.5)));
  for (const frame of channels.flatMap((data) =>
    spectra(data.subarray(0, (CUT * RATE) / 100), SIZE, (SIZE / 3) | 0),
  ))
    for (let i = 2; i < frame.length && bandOf[i]! < BANDS.length; i++)
      energies[bandOf[i]!]! += (frame[i]! / gain) ** 2;
  return energies.map((energy) => 10 * Math.log10(energy));
}

/** The bands of every note in turn. They are kept, since they hang on nothing of ours. */
function fluidBands(bank: string): number[][] {
  const events = PROGRAMS.flatMap(({ program, isDrums, notes }) =>
    notes.flatMap(({ pitch, velocity }) =>
      [
        { deltaTime: 0, type: 'programChange', programNumber: program },
        { deltaTime: START, type: 'noteOn', noteNumber: pitch, velocity },
        { deltaTime: END - START, type: 'noteOff', noteNumber: pitch, velocity },
        { deltaTime: CUT + 2 - END, type: 'controller', controllerType: 120, value: 0 },
        { deltaTime: SLOT - CUT - 2, type: 'controller', controllerType: 120, value: 0 },
      ].map((event) => ({ ...event, channel: isDrums ? 9 : 0 })),
    ),
  );
  const tracks = [[...events, { deltaTime: 0, type: 'endOfTrack' }]] as never;
  const midi = Uint8Array.from(writeMidi({ header: { format: 0, numTracks: 1, ticksPerBeat: 50 }, tracks }));
  const stem = `${root}.scratch/fluid-${createHash('sha1').update(bank).update(midi).digest('hex')}`;
  if (!existsSync(`${stem}.json`)) {
    mkdirSync(`${root}.scratch`, { recursive: true });
    writeFileSync(`${stem}.mid`, midi);
    const flags = `-niq -R 0 -C 0 -g 1 -r ${RATE} -T raw -O float -o synth.default-soundfont=`.split(' ');
    execFileSync('fluidsynth', [...flags, '-F', `${stem}.raw`, bank, `${stem}.mid`], { stdio: 'ignore' });
    const sound = new Float32Array(readFileSync(`${stem}.raw`).buffer);
    const frames = (SLOT * RATE) / 100;
    const bands = PROGRAMS.flatMap(({ notes }) => notes).map((_, slot) => {
      const channels = [0, 1].map((side) =>
        new Float32Array(frames).map((_, i) => sound[2 * (slot * frames + i) + side]!),
      );
      return bandsOf(channels, FLUID_GAIN);
    });
    writeFileSync(`${stem}.json`, JSON.stringify(bands));
    for (const extension of ['mid', 'raw']) rmSync(`${stem}.${extension}`);
  }
  return JSON.parse(readFileSync(`${stem}.json`, 'utf8')) as number[][];
}

/** For each program, its largest difference from FluidSynth in a band that matters. No level is fitted. */
export async function compare(path: string): Promise<{ label: string; error: number }[]> {
  const references = fluidBands(path);
  const bank = await openBank(new Blob([readFileSync(path)]), path);
  const assets = {
    signal: new AbortController().signal,
    share: (_, make) => make(),
    reserve: () => () => {},
    warn: console.warn,
  };
  const results = [];
  for (const { program, isDrums, notes } of PROGRAMS) {
    const request = {
      program,
      isDrums,
      notes: notes.map((note) => ({ ...note, velocity: note.velocity / 127 })),
    };
    const instrument = await readProgram(bank, request, assets);
    const { group, now, render } = engineRig(RATE);
    group.set('reverb', 0, 0, 0);
    let worst = { label: '', error: 0 };
    for (const { pitch, velocity } of request.notes) {
      const [time, duration] = [now() + START / 100, (END - START) / 100];
      group.play({ instrument, pitch, velocity, gain: velocity, time, duration });
      group.stop(now() + CUT / 100, 0);
      const sound = render(SLOT / 100);
      const ours = bandsOf([sound.getChannelData(0), sound.getChannelData(1)], BANK_GAIN);
      const theirs = references.shift()!;
      const floor = Math.max(...ours, ...theirs) - MATTERS;
      BANDS.forEach((hz, i) => {
        const error = ours[i]! - theirs[i]!;
        if (Math.max(ours[i]!, theirs[i]!) < floor || Math.abs(error) <= Math.abs(worst.error)) return;
        const name = isDrums ? `drum ${pitch}` : `program ${program}, key ${pitch}`;
        worst = { label: `${name}, velocity ${Math.round(127 * velocity)}, ${hz} Hz`, error };
      });
    }
    results.push(worst);
  }
  bank.dispose();
  return results;
}
