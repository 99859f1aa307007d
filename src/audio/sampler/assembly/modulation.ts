// What moves a voice while it sounds. Each is a function of the note's age, in seconds. See ../types.ts.
import { exp2 } from './math';

/** A fall of 60 dB, in halvings. */
export const SIXTY_DB: f32 = 9.966;

@unmanaged
export class Envelope {
  attack: f32 = 0;
  hold: f32 = 0;
  decay: f32 = 0;
  sustain: f32 = 0;
  release: f32 = 0;
  isLinear: bool = false;

  /** All but the attack. `end` is the age at which the note is released. */
  fallAt(age: f32, end: f32): f32 {
    const falling = (this.isLinear ? min(age, end) : age) - this.attack - this.hold;
    const decays = falling > 0 && this.decay < Infinity;
    const decayed: f32 = decays ? max(this.sustain, exp2((-SIXTY_DB * falling) / this.decay)) : 1;
    return age > end ? decayed * exp2((SIXTY_DB * (end - age)) / this.release) : decayed;
  }

  riseAt(age: f32, end: f32): f32 {
    const risen = max<f32>(0, this.isLinear ? min(age, end) : age);
    if (risen >= this.attack) return 1;
    const left: f32 = 1 - risen / this.attack;
    return 1 - (this.isLinear ? left : left * left * left);
  }
}

/** An envelope from 0 to 1, for pitch and filter. */
@unmanaged
export class Sweep {
  delay: f32 = 0;
  attack: f32 = 0;
  hold: f32 = 0;
  decay: f32 = 0;
  sustain: f32 = 0;
  release: f32 = 0;

  at(age: f32, end: f32): f32 {
    const held = min(age, end) - this.delay;
    if (held < 0) return 0;
    const falling = held - this.attack - this.hold;
    let value: f32 = 1;
    // The SoundFont format's convex curve: the level in decibels, out of 96, of a power that rises in a straight line.
    if (held < this.attack) value = max<f32>(0, 1 + (log2(held / this.attack) * 40) / 96 / 3.3219);
    else if (falling > 0) value = max(this.sustain, 1 - falling / this.decay);
    return age > end ? max<f32>(0, value - (age - end) / this.release) : value;
  }
}

/** Within 0.005. */
function log2(x: f32): f32 {
  const bits = reinterpret<i32>(x);
  const rest = <f32>(bits & 0x7fffff) / 0x800000;
  return <f32>((bits >> 23) - 127) + rest * (1 + 0.346 * (1 - rest));
}

/** A triangle wave from -1 to 1, which rises from 0 once its delay is over. */
@unmanaged
export class Lfo {
  hz: f32 = 0;
  delay: f32 = 0;

  at(age: f32): f32 {
    const turns = max<f32>(0, age - this.delay) * this.hz - 0.25;
    return 1 - 4 * abs(turns - nearest(turns));
  }
}

/** A gain that moves through three values. */
@unmanaged
export class Swell {
  first: f32 = 1;
  middle: f32 = 1;
  last: f32 = 1;
  seconds: f32 = 0;

  at(age: f32): f32 {
    if (age >= this.seconds) return this.last;
    const past: f32 = (2 * age) / this.seconds - 1;
    return this.middle + abs(past) * ((past < 0 ? this.first : this.last) - this.middle);
  }
}
