import * as Tone from 'tone';
import { busAt, play, runningContext } from './game.js';
import { bandNotes } from './midi-files.mjs';

/** What a game would write by hand: a PolySynth for each track, a reverb and a limiter. */
export async function polySynths(): Promise<void> {
  const context = await runningContext();
  Tone.setContext(context, true);
  const reverb = new Tone.Reverb({ decay: 2, wet: 0.3 }).connect(new Tone.Limiter(-1).toDestination());
  await reverb.ready;
  const [bars, beatSeconds] = [8, 60 / 160];
  const start = Tone.now() + 0.1;
  for (const notes of bandNotes(bars)) {
    // Tone's default release of a second would triple the voices that sound.
    const synth = new Tone.PolySynth(Tone.Synth, { envelope: { release: 0.2 }, volume: -18 }).connect(reverb);
    let next = 0;
    // Not the Transport: on a busy machine it doubles a tick, a synth throws, and the rival goes quiet.
    Tone.getContext().on('tick', () => {
      for (; ; next++) {
        const note = notes[next % notes.length]!;
        const time = start + (Math.floor(next / notes.length) * bars * 4 + note.beat) * beatSeconds;
        if (time > Tone.now() + 0.1) break;
        if (time > context.currentTime + 0.02)
          synth.triggerAttackRelease(Tone.mtof(note.pitch), note.length * beatSeconds, time, 0.7);
      }
    });
  }
  play(context, busAt(5));
}
