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
  const transport = Tone.getTransport();
  const sixteenth = 15 / (transport.bpm.value = 160);
  let step = 0;
  transport.scheduleRepeat((time) => {
    if (step % 16 === 0) pad.triggerAttackRelease([147, 175, 220], 14 * sixteenth, time);
    if (step % 4 === 0) kick.triggerAttackRelease(41, sixteenth, time);
    if (step % 2 === 0) bass.triggerAttackRelease(73, sixteenth, time);
    if (step % 2 === 0) hat.triggerAttackRelease(300, sixteenth / 2, time);
    arpeggio.triggerAttackRelease([294, 349, 440, 587][step++ % 4]!, sixteenth / 2, time);
  }, '16n');
  transport.start();
  play(context, busAt(5));
}
