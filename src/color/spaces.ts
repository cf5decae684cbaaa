// The colour spaces of CSS: what each channel may be, and the way to sRGB, which is culori's.
import * as culori from 'culori/fn';
import { clamp } from '../geometry/plane';

/** How a channel is written. A hue is in degrees and has no percentage. */
export type Channel = 'hue' | { readonly hundredPercent: number };

export interface Space {
  readonly channels: readonly [Channel, Channel, Channel];
  /** Red, green and blue from 0 to 1, or beyond for a colour outside sRGB. */
  readonly toRgb: (x: number, y: number, z: number) => { r: number; g: number; b: number };
}

const upTo = (hundredPercent: number): Channel => ({ hundredPercent });
const share = (percent: number): number => clamp(percent / 100, 0, 1);

/** The space of a function such as `hsl`. */
export function functionSpace(name: string): Space | undefined {
  switch (name) {
    case 'rgb':
    case 'rgba':
      return {
        channels: [upTo(255), upTo(255), upTo(255)],
        toRgb: (r, g, b) => ({ r: r / 255, g: g / 255, b: b / 255 }),
      };
    case 'hsl':
    case 'hsla':
      return {
        channels: ['hue', upTo(100), upTo(100)],
        toRgb: (h, s, l) => culori.convertHslToRgb({ h, s: share(s), l: share(l) }),
      };
    case 'hwb':
      return {
        channels: ['hue', upTo(100), upTo(100)],
        toRgb: (h, w, b) =>
          culori.convertHwbToRgb({ h, w: Math.max(0, w / 100), b: Math.max(0, b / 100) }),
      };
    case 'lab':
      return rectangular(100, 125, culori.convertLabToRgb);
    case 'oklab':
      return rectangular(1, 0.4, culori.convertOklabToRgb);
    case 'lch':
      return polar(100, 150, culori.convertLabToRgb);
    case 'oklch':
      return polar(1, 0.4, culori.convertOklabToRgb);
  }
}

type FromLab = (lab: { l: number; a: number; b: number }) => culori.Rgb;

const rectangular = (white: number, reach: number, toRgb: FromLab): Space => ({
  channels: [upTo(white), upTo(reach), upTo(reach)],
  toRgb: (l, a, b) => toRgb({ l: clamp(l, 0, white), a, b }),
});

const polar = (white: number, reach: number, toRgb: FromLab): Space => ({
  channels: [upTo(white), upTo(reach), 'hue'],
  toRgb: (l, c, h) =>
    toRgb(culori.convertLchToLab({ l: clamp(l, 0, white), c: Math.max(0, c), h })),
});

const fromP3 = (p3: Omit<culori.P3, 'mode'>): culori.Rgb =>
  culori.convertXyz65ToRgb(culori.convertP3ToXyz65(p3));

const PROFILES: Readonly<Record<string, Space['toRgb']>> = {
  srgb: (r, g, b) => ({ r, g, b }),
  'srgb-linear': (r, g, b) => culori.convertLrgbToRgb({ r, g, b }),
  'display-p3': (r, g, b) => fromP3({ r, g, b }),
  // Display P3 has the gamma curve of sRGB, so the step from linear sRGB serves it too.
  'display-p3-linear': (r, g, b) => fromP3(culori.convertLrgbToRgb({ r, g, b })),
  'a98-rgb': (r, g, b) => culori.convertXyz65ToRgb(culori.convertA98ToXyz65({ r, g, b })),
  'prophoto-rgb': (r, g, b) => culori.convertXyz50ToRgb(culori.convertProphotoToXyz50({ r, g, b })),
  rec2020: (r, g, b) => culori.convertXyz65ToRgb(culori.convertRec2020ToXyz65({ r, g, b })),
  'xyz-d50': (x, y, z) => culori.convertXyz50ToRgb({ x, y, z }),
  'xyz-d65': (x, y, z) => culori.convertXyz65ToRgb({ x, y, z }),
  xyz: (x, y, z) => culori.convertXyz65ToRgb({ x, y, z }),
};

/** The space that `color()` calls by this name. */
export const profileSpace = (name: string): Space | undefined =>
  Object.hasOwn(PROFILES, name)
    ? { channels: [upTo(1), upTo(1), upTo(1)], toRgb: PROFILES[name] }
    : undefined;
