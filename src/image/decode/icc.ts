// Reading an ICC profile of the matrix kind, or a grey one.
import { primariesOf, SRGB_CHROMATICITIES, type ColorSpace, type Curve } from './color-space';
import { latin1, viewOf } from './file';

const [COLOR_MODEL_AT, TAG_COUNT_AT, TAG_BYTES] = [16, 128, 12];

/** Where the data of a tag starts. */
function tagAt(profile: Uint8Array, name: string): number {
  const view = viewOf(profile);
  const end = Math.min(profile.length, TAG_COUNT_AT + TAG_BYTES * view.getUint32(TAG_COUNT_AT));
  for (let at = TAG_COUNT_AT + 4; at < end; at += TAG_BYTES) {
    if (latin1(profile, at, at + 4) === name) return view.getUint32(at + 4);
  }
  throw new RangeError(`no ${name} tag`);
}

const fixedPoints = (profile: Uint8Array, at: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => viewOf(profile).getInt32(at + 4 * i) / 65_536);

/** A tag of the type `curv`: nothing, a gamma, or a table to interpolate in. */
function sampledCurve(profile: Uint8Array, at: number): Curve {
  const view = viewOf(profile);
  const count = view.getUint32(at + 8);
  const entry = (i: number): number => view.getUint16(at + 12 + 2 * i);
  if (count === 0) return (value) => value;
  // Reading the last entry now shows that the whole table is there.
  const last = entry(count - 1);
  if (count === 1) return (value) => value ** (last / 256);
  return (value) => {
    const position = value * (count - 1);
    const [below, above] = [entry(Math.floor(position)), entry(Math.ceil(position))];
    return (below + (above - below) * (position % 1)) / 65_535;
  };
}

/** A tag of the type `para`: one of five formulas, with the letters that the standard gives them. */
function parametricCurve(profile: Uint8Array, at: number): Curve {
  const kind = viewOf(profile).getUint16(at + 8);
  if (kind > 4) throw new RangeError('an unknown formula');
  const count = [1, 3, 4, 5, 7][kind];
  const [g, a = 1, b = 0, c = 0, d = 0, e = 0, f = 0] = fixedPoints(profile, at + 12, count);
  const power = (value: number): number => Math.max(0, a * value + b) ** g;
  if (kind <= 2) return (value) => power(value) + c;
  return (value) => (value >= d ? power(value) + e : c * value + f);
}

function curveOf(profile: Uint8Array, name: string): Curve {
  const at = tagAt(profile, name);
  const type = latin1(profile, at, at + 4);
  if (type === 'curv') return sampledCurve(profile, at);
  if (type === 'para') return parametricCurve(profile, at);
  throw new RangeError('an unknown type of curve');
}

/**
 * The colour space that a profile describes. One that is damaged or of another kind is ignored, and
 * so is a grey profile in a file that has colours.
 */
export function profileSpace(profile: Uint8Array, isGrey: boolean): ColorSpace | undefined {
  const model = latin1(profile, COLOR_MODEL_AT, COLOR_MODEL_AT + 4);
  try {
    if (model === 'GRAY' && isGrey) {
      const curve = curveOf(profile, 'kTRC');
      return { curves: [curve, curve, curve], primaries: primariesOf(SRGB_CHROMATICITIES) };
    }
    if (model !== 'RGB ') return undefined;
    return {
      curves: ['rTRC', 'gTRC', 'bTRC'].map((name) => curveOf(profile, name)),
      primaries: ['rXYZ', 'gXYZ', 'bXYZ'].map((name) =>
        fixedPoints(profile, tagAt(profile, name) + 8, 3),
      ),
    };
  } catch (error) {
    // Reading past the profile's end throws a RangeError too. It may be of another realm.
    if ((error as Error).name === 'RangeError') return undefined;
    throw error;
  }
}
