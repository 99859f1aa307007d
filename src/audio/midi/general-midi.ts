export const OVERDRIVEN = 'overdrivenGuitar';

/** The style's instrument for each General MIDI program, a family of eight to a line. */
// prettier-ignore
const PROGRAMS = [
  /* pianos       */ 'piano       piano       piano       piano       keys        keys        guitar      guitar',
  /* tuned metal  */ 'celesta     bell        celesta     mallet      mallet      mallet      bell        harp',
  /* organs       */ 'organ       organ       organ       organ       organ       reed        reed        reed',
  /* guitars      */ 'guitar      guitar      guitar      guitar      guitar      overdrivenGuitar overdrivenGuitar overdrivenGuitar',
  /* basses       */ 'pluckedBass pluckedBass pluckedBass pluckedBass pluckedBass pluckedBass bass        bass',
  /* solo strings */ 'violins     violins     strings     basses      strings     guitar      harp        timpani',
  /* ensembles    */ 'strings     strings     pad         pad         choir       choir       choir       brass',
  /* brass        */ 'brass       brass       brass       reed        horns       brass       horn        horn',
  /* reeds        */ 'reed        reed        reed        reed        reed        reed        reed        reed',
  /* pipes        */ 'flute       flute       flute       flute       flute       flute       flute       flute',
  /* synth leads  */ 'synthLead   synthLead   lead        lead        synthLead   choir       synthLead   synthLead',
  /* synth pads   */ 'pad         pad         pad         choir       pad         pad         choir       pad',
  /* synth sounds */ 'arp         pad         bell        harp        keys        pad         choir       pad',
  /* folk         */ 'guitar      guitar      guitar      harp        mallet      reed        violins     reed',
  /* percussive   */ 'bell        mallet      mallet      woodblock   timpani     tom         tom         reverseCymbal',
  /* effects      */ 'shaker      shaker      ride        triangle    triangle    shaker      clap        smack',
];

/** The style's drum for each General MIDI key, and the semitones by which it is tuned. */
// prettier-ignore
const DRUMS: Record<number, readonly [name: string, semitones: number]> = {
  35: ['kick', -2],      36: ['kick', 0],       37: ['rim', 0],        38: ['snare', 0],
  39: ['clap', 0],       40: ['snare', 2],      41: ['tom', -7],       42: ['hat', 0],
  43: ['tom', -4],       44: ['hat', -3],       45: ['tom', -2],       46: ['openHat', 0],
  47: ['tom', 1],        48: ['tom', 4],        49: ['crash', 0],      50: ['tom', 7],
  51: ['ride', 0],       52: ['crash', -4],     53: ['ride', 4],       54: ['shaker', 3],
  55: ['crash', 5],      56: ['cowbell', 0],    57: ['crash', -2],     58: ['shaker', -7],
  59: ['ride', -2],      60: ['conga', 10],     61: ['conga', 6],      62: ['conga', 3],
  63: ['conga', 0],      64: ['conga', -5],     65: ['tom', 12],       66: ['tom', 9],
  67: ['cowbell', 9],    68: ['cowbell', 4],    69: ['shaker', -2],    70: ['shaker', 0],
  71: ['triangle', -3],  72: ['triangle', -5],  73: ['shaker', -5],    74: ['shaker', -6],
  75: ['woodblock', 12], 76: ['woodblock', 3],  77: ['woodblock', -2], 78: ['conga', 8],
  79: ['conga', 2],      80: ['triangle', 2],   81: ['triangle', 0],   82: ['shaker', 1],
  83: ['triangle', 5],   84: ['triangle', 7],   85: ['woodblock', 7],  86: ['tom', -9],
  87: ['tom', -11],
};

const INSTRUMENTS = /* @__PURE__ */ PROGRAMS.flatMap((family) => family.split(/ +/));

export function instrumentFor(program: number): string {
  return INSTRUMENTS[program]!;
}

export function isOverdriven(program: number): boolean {
  return instrumentFor(program) === OVERDRIVEN;
}

/** The keys outside the standard kit are mostly clicks and sticks. */
export function drumFor(key: number): readonly [name: string, semitones: number] {
  return DRUMS[key] ?? ['rim', 0];
}
