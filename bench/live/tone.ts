import * as Tone from 'tone';
import { busAt, play, runningContext } from './game.js';

/** What a game would write by hand: five synths, a reverb and a limiter. A native context is faster than Tone's own. */
export async function fiveSynths(): Promise<void> {
  const context = await runningContext();
  Tone.setContext(context, true);
  const limiter = new Tone.Limiter(-1).toDestination();
  const reverb = new Tone.Reverb({ decay: 2, wet: 0.3 }).connect(limiter);
  const pad = new Tone.PolySynth().connect(reverb);
  const arpeggio = new Tone.Synth().connect(reverb);
  const bass = new Tone.MonoSynth().connect(limiter);
  const kick = new Tone.MembraneSynth().connect(limiter);
  const hat = new Tone.MetalSynth().connect(limiter);
  await reverb.ready;
  const sixteenth = 15 / 160;
  let step = Math.ceil(Tone.now() / sixteenth);
  // Not the Transport: on a busy machine it doubles a tick, a synth throws, and the rival goes quiet.
  Tone.getContext().on('tick', () => {
    for (; step * sixteenth < Tone.now() + 0.1; step++) {
      const time = step * sixteenth;
      if (time < context.currentTime + 0.02) continue;
      if (step % 16 === 0) pad.triggerAttackRelease([147, 175, 220], 14 * sixteenth, time);
      if (step % 4 === 0) kick.triggerAttackRelease(41, sixteenth, time);
      if (step % 2 === 0) bass.triggerAttackRelease(73, sixteenth, time);
      if (step % 2 === 0) hat.triggerAttackRelease(300, sixteenth / 2, time);
      arpeggio.triggerAttackRelease([294, 349, 440, 587][step % 4]!, sixteenth / 2, time);
    }
  });
  play(context, busAt(5));
}
