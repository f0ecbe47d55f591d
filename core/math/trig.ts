// Math.sin and its kin give different bits on different engines. These use only + - * / and sqrt,
// which IEEE 754 specifies exactly, and are accurate to about 1e-15 for angles of a few turns.

export const PI = 3.141592653589793;
export const TURN = 2 * PI;
const QUARTER_TURN = PI / 2;
/** What the double nearest to π/2 lacks of it. */
const QUARTER_TURN_REST = 6.123233995736766e-17;

/** Coefficients of a power series in x², highest power first. */
function series(terms: number, coefficient: (k: number) => number): Float64Array {
  return Float64Array.from({ length: terms }, (_, i) => {
    const k = terms - 1 - i;
    return k % 2 === 0 ? coefficient(k) : -coefficient(k);
  });
}

const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));
const SINE = series(9, (k) => 1 / factorial(2 * k + 1));
const COSINE = series(9, (k) => 1 / factorial(2 * k));
const ARCTANGENT = series(11, (k) => 1 / (2 * k + 1));

/** The nine highest terms of a series, written out: a loop takes much longer. */
function evaluateNine(c: Float64Array, x: number): number {
  const s = x * x;
  return (
    (((((((c[0] * s + c[1]) * s + c[2]) * s + c[3]) * s + c[4]) * s + c[5]) * s + c[6]) * s + c[7]) * s + c[8]
  );
}

function sineShifted(angle: number, quarterTurns: number): number {
  const quadrant = Math.round(angle / QUARTER_TURN);
  const rest = angle - quadrant * QUARTER_TURN - quadrant * QUARTER_TURN_REST;
  const shifted = (quadrant + quarterTurns) & 3;
  const value = shifted & 1 ? evaluateNine(COSINE, rest) : rest * evaluateNine(SINE, rest);
  return shifted & 2 ? 0 - value : value;
}

export const sin = (angle: number): number => sineShifted(angle, 0);
export const cos = (angle: number): number => sineShifted(angle, 1);

/** For 0 ≤ ratio ≤ 1. Halving the angle twice brings it to where the series converges quickly. */
function arctangent(ratio: number): number {
  const half = ratio / (1 + Math.sqrt(1 + ratio * ratio));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  const square = quarter * quarter;
  return (
    4 * quarter * ((evaluateNine(ARCTANGENT, quarter) * square + ARCTANGENT[9]) * square + ARCTANGENT[10])
  );
}

/** The direction of (dx, dy) in [0, 2π), counter-clockwise from +x. It is 0 for the zero vector. */
export function bearing(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const up = Math.abs(dy);
  if (across === 0 && up === 0) return 0;
  const acute = up <= across ? arctangent(up / across) : QUARTER_TURN - arctangent(across / up);
  const upper = dx < 0 ? PI - acute : acute;
  return dy < 0 ? wrapAngle(TURN - upper) : upper;
}

/** The same direction in [0, 2π). */
export function wrapAngle(angle: number): number {
  // The remainder is slow, and most angles do not need it.
  const rest = Math.abs(angle) < TURN ? angle : angle % TURN;
  return rest < 0 ? (rest + TURN) % TURN : rest + 0;
}

/** The shortest signed turn from one direction to another, in (-π, π]. */
export function turnBetween(from: number, to: number): number {
  const turn = wrapAngle(to - from);
  return turn > PI ? turn - TURN : turn;
}
