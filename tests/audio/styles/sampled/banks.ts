import {
  BasicInstrument,
  BasicPreset,
  BasicSoundBank,
  EmptySample,
  GeneratorTypes,
  Modulator,
  ModulatorSource,
} from 'spessasynth_core';

const RATE = 44000;

/** A tenth of a second of a sine, which loops whole. `hz` must be a multiple of 10. */
export function sineSample(hz, originalKey, seconds = 0.1) {
  const sample = Object.assign(new EmptySample(), { name: `${hz} Hz`, originalKey, loopEnd: RATE / 10 });
  sample.setAudioData(
    Float32Array.from(
      { length: RATE * seconds + 8 },
      (_, i) => 0.2 * Math.sin((2 * Math.PI * hz * i) / RATE),
    ),
    RATE,
  );
  return sample;
}

/**
 * An SF2 or SF3 file. A preset is `{ program, isGMGSDrum?, zones: [{ sample, keys?, velocities?, modulators?, ...generators }] }`,
 * and a modulator is `[source, generator, amount]`.
 */
export function soundFont(presets) {
  const bank = new BasicSoundBank();
  for (const { zones, ...patch } of presets) {
    const instrument = Object.assign(new BasicInstrument(), { name: `Instrument ${patch.program}` });
    for (const { sample, keys, velocities, modulators = [], ...generators } of zones) {
      if (!bank.samples.includes(sample)) bank.addSamples(sample);
      const zone = instrument.createZone(sample);
      if (keys) zone.keyRange = { min: keys[0], max: keys[1] };
      if (velocities) zone.velRange = { min: velocities[0], max: velocities[1] };
      for (const [source, name, amount] of modulators)
        zone.addModulators(
          new Modulator(ModulatorSource.fromSourceEnum(source), undefined, GeneratorTypes[name], amount),
        );
      for (const [name, value] of Object.entries({ sampleModes: 1, ...generators }))
        zone.setGenerator(GeneratorTypes[name], value);
    }
    const preset = Object.assign(new BasicPreset(bank), { name: `Preset ${patch.program}`, ...patch });
    preset.createZone(instrument);
    bank.addInstruments(instrument);
    bank.addPresets(preset);
  }
  bank.flush();
  return bank.writeSF2();
}

/** Program 0 is in tune and program 1 an octave up. Each drum is 3000 Hz. */
export const sineBank = () =>
  soundFont([
    { program: 0, zones: [{ sample: sineSample(440, 69) }] },
    { program: 1, zones: [{ sample: sineSample(880, 69) }] },
    {
      program: 0,
      isGMGSDrum: true,
      zones: [{ sample: sineSample(3000, 60), scaleTuning: 0, sampleModes: 0 }],
    },
  ]);

/** An SF3 whose one program plays an Ogg Vorbis file. */
export function oggBank(ogg: Uint8Array) {
  const sample = Object.assign(new EmptySample(), { name: 'Ogg', originalKey: 69 });
  sample.setCompressedData(new Uint8Array(ogg));
  return soundFont([{ program: 0, zones: [{ sample, sampleModes: 0 }] }]);
}
