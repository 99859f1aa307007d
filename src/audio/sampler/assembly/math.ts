/** 2 to the power of `x`, within a millionth. The standard library's tables would be a sixth of the kernel. */
export function exp2(x: f32): f32 {
  const held = max<f32>(-100, min<f32>(100, x));
  const whole = nearest(held);
  const y = (held - whole) * Mathf.LN2;
  const rest: f32 =
    1 + y * (1 + y * (0.5 + y * (0.1666667 + y * (0.0416667 + y * (0.0083763 + y * 0.0013889)))));
  return rest * reinterpret<f32>((<i32>whole + 127) << 23);
}

/** A Padé approximation, for angles up to 1.45. */
export function tan(x: f32): f32 {
  const square = x * x;
  return (x * (945 + square * (square - 105))) / (945 + square * (15 * square - 420));
}

/** `sum + a * b` */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

export function addTo(address: usize, values: v128): void {
  v128.store(address, f32x4.add(v128.load(address), values));
}

export function evens(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 2, 4, 6);
}

export function odds(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 1, 3, 5, 7);
}

/** The first four values of a straight line. */
export function line(first: f32, slope: f32): v128 {
  return addProduct(f32x4.splat(first), f32x4(0, 1, 2, 3), f32x4.splat(slope));
}

/** Denormal numbers are slow, and a filter would fall into them over a silent stretch. */
export function flushed(values: v128): v128 {
  return v128.and(values, f32x4.gt(f32x4.abs(values), f32x4.splat(1e-15)));
}
