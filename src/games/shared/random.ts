// The generator of replay format 1. Stored games depend on every bit of it, so it never changes.
import { checked, number } from '../../check/expect';

/** The generator's whole state: an unsigned 32-bit counter. */
export type Random = number;

/** MurmurHash3's finaliser: each bit of the input flips about half the bits of the output. */
function scramble(input: number): number {
  const once = Math.imul(input ^ (input >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** A generator from any finite number. Seeds that are close give games that are not. */
export function seeded(seed: number): Random {
  const bits = new DataView(new ArrayBuffer(8));
  // Adding 0 turns -0 into 0, as JSON does.
  bits.setFloat64(0, checked('INVALID_OPTION', () => number(seed, 'seed')) + 0);
  return scramble(scramble(bits.getUint32(0)) ^ bits.getUint32(4));
}

/** A whole number from 0 to `count` - 1, and the generator to use next. */
export function below(random: Random, count: number): readonly [value: number, next: Random] {
  const next = (random + 0x9e3779b9) >>> 0;
  return [Math.floor((scramble(next) / 2 ** 32) * count), next];
}
