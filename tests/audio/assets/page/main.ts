// A game that asks for its music once, and does nothing about a failure.
import { autoUpdate, TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';

const context = new AudioContext({ sampleRate: 16000 });
const ear = new AnalyserNode(context, { fftSize: 1024, smoothingTimeConstant: 0 });
ear.connect(context.destination);
const heard = new Set<number>();
const problems: string[] = [];

function listen(): void {
  const levels = new Float32Array(ear.frequencyBinCount);
  ear.getFloatFrequencyData(levels);
  const levelAt = (hz: number) => levels[Math.round((hz / context.sampleRate) * ear.fftSize)]!;
  for (const hz of [880, 1000, 2000, 3000])
    if (levelAt(hz) > Math.max(-70, levelAt(hz * 1.1) + 20, levelAt(hz / 1.1) + 20)) heard.add(hz);
}

function begin({ style = 'dungeon', styles, score, song }): void {
  const bus = new TensionBus({ profile: { audio: { style } } });
  bus.setTension(5);
  bus.update(10);
  autoUpdate(bus);
  const note = (error: Error) => problems.push(error.message);
  bus.on('error', note);
  const audio = new TensionAudio(bus, { context, destination: ear, styles });
  if (score) audio.loadScore(score, { timeout: 2 }).catch(note);
  if (song) audio.play(song).catch(note);
  setInterval(listen, 50);
  setInterval(() => score && audio.section && bus.cue('ping'), 500);
  const music = () => ({
    style: audio.meters().pad! > 0 ? audio.style : null,
    section: audio.section,
    bpm: Math.round(audio.bpm),
    ...Object.fromEntries([...heard].map((hz) => [hz, true])),
  });
  Object.assign(window, { audio, music });
}

Object.assign(window, { begin, problems });
